package dev.lanner.conformance;

import dev.lanner.core.name.QueueName;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A kind of thread on which an application's code runs. */
enum Within {
    THREAD,
    MESSAGE_LISTENER,
    COMPLETION_LISTENER,
    EXCEPTION_LISTENER;

    /** Such a thread, which waits for one step. It belongs to the session, if its kind has one. */
    static final class Agent implements Runnable {
        private final CompletableFuture<Thread> thread = new CompletableFuture<>();
        private final CompletableFuture<Runnable> job = new CompletableFuture<>();

        @Override
        public void run() {
            thread.complete(Thread.currentThread());
            job.join().run();
        }

        /** Gives the step's {@linkplain Outcomes outcome}. */
        Fixture.Background<String> take(Fixture.Step step) {
            var begun = new CompletableFuture<Boolean>();
            var task = new FutureTask<>(() -> {
                begun.complete(true);
                return Outcomes.ofStep(step);
            });
            job.complete(task);
            begun.join();
            return new Fixture.Background<>(thread.join(), task);
        }

        void dismiss() {
            job.complete(() -> {});
        }
    }

    /** The connection must be started. */
    Agent agent(Fixture fixture, Connection connection, Session session) throws Exception {
        var agent = new Agent();
        fixture.closeLater(agent::dismiss);
        String name = "cue" + UUID.randomUUID();
        switch (this) {
            case THREAD -> Fixture.begin(agent::run);
            case MESSAGE_LISTENER -> {
                Queue cue = fixture.create(name);
                fixture.send(cue, DeliveryMode.PERSISTENT, List.of("go"));
                session.createConsumer(cue).setMessageListener(message -> agent.run());
            }
            case COMPLETION_LISTENER ->
                session.createProducer(fixture.create(name)).send(session.createMessage(), new Completions() {
                    @Override
                    public void onCompletion(Message message) {
                        agent.run();
                    }

                    @Override
                    public void onException(Message message, Exception failure) {
                        agent.run();
                    }
                });
            case EXCEPTION_LISTENER -> {
                connection.setExceptionListener(failure -> agent.run());
                session.createConsumer(fixture.create(name)).setMessageListener(message -> {});
                fixture.admin.delete(QueueName.parse(name));
            }
        }
        agent.thread.get(Fixture.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        return agent;
    }
}
