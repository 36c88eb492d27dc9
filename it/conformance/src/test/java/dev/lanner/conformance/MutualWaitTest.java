package dev.lanner.conformance;

import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.msmq.ArrivalListener;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Listeners make calls that each wait for another of them. */
class MutualWaitTest extends OnEachTransport {
    private final List<String> ends = new CopyOnWriteArrayList<>();

    private record Party(Connection connection, Session session, MessageConsumer consumer) {
        void take(String step) throws Exception {
            switch (step) {
                case "stop" -> connection.stop();
                case "consumer" -> consumer.close();
                case "session" -> session.close();
                default -> connection.close();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"stop, 2, 0", "consumer, 2, 0", "consumer, 3, 0", "session, 2, 1", "connection, 2, 1"})
    void listenersInARingStopOrCloseEachOther(String step, int count, int refusals) throws Exception {
        List<Party> ring = new ArrayList<>();
        var running = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            Queue queue = create("ring" + i);
            send(queue, DeliveryMode.PERSISTENT, List.of("a"));
            Connection connection = connection();
            Session session = connection.createSession();
            ring.add(new Party(connection, session, session.createConsumer(queue)));
            int next = (i + 1) % count;
            ring.get(i).consumer.setMessageListener(listener(message -> {
                running.countDown();
                pass(running);
                ends.add(Outcomes.ofStep(() -> ring.get(next).take(step)));
            }));
        }
        for (Party party : ring) {
            party.connection.start();
        }

        await().until(() -> ends.size() == count);
        assertThat(ends).filteredOn("NOT_ALLOWED"::equals).hasSizeLessThanOrEqualTo(refusals);
        assertThat(ends).isSubsetOf(Outcomes.OK, "NOT_ALLOWED");
        await().until(() -> admin.list().stream().allMatch(queue -> queue.messages() == 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "consumer"})
    void completionListenerWaitsForAMessageListenerThatCommits(String step) throws Exception {
        Queue replies = create("replies");
        send("a");
        Connection connection = connection();
        Session session = connection.createSession(SESSION_TRANSACTED);
        var party = new Party(connection, session, session.createConsumer(ORDERS));
        party.consumer.setMessageListener(listener(message -> {
            session.createProducer(replies).send(message, new Completions() {
                @Override
                public void onCompletion(Message sent) {

                    ends.add(Outcomes.ofStep(() -> party.take(step)));
                }
            });
            ends.add(Outcomes.ofStep(session::commit));
        }));
        connection.start();

        await().until(() -> ends.size() == 2);
        assertThat(ends).containsOnly(Outcomes.OK);
        assertThat(drainBoth()).containsExactly("a");
        assertThat(status().messages()).isZero();
    }

    @Test
    void arrivalListenersCloseEachOther() throws Exception {
        MessageQueues queues = closeLater(new MessageQueues(url));
        var running = new CountDownLatch(2);
        var listeners = List.of(new CompletableFuture<ArrivalListener>(), new CompletableFuture<ArrivalListener>());
        for (int i = 0; i < 2; i++) {
            var other = listeners.get(1 - i);
            var queue = queues.create("ring" + i);
            queue.send("a");
            listeners
                    .get(i)
                    .complete(queue.listen(message -> ends.add(Outcomes.ofStep(() -> {
                        running.countDown();
                        pass(running);
                        other.join().close();
                    }))));
        }

        await().until(() -> ends.size() == 2);
        assertThat(ends).containsOnly(Outcomes.OK);
        await().until(() -> admin.list().stream().allMatch(queue -> queue.messages() == 0 && queue.consumers() == 0));
    }
}
