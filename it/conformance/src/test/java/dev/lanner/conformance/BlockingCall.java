package dev.lanner.conformance;

import static dev.lanner.conformance.Fixture.ORDERS;
import static dev.lanner.conformance.Outcomes.NULL;
import static dev.lanner.conformance.Outcomes.OK;
import static dev.lanner.conformance.Outcomes.UNKNOWN;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUSPEND;

import dev.lanner.core.wire.BranchId;
import dev.lanner.msmq.Cursor;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.PeekAction;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * A row of {@link RaceTableTest}. The queue holds "in" when the call starts, and a send adds "out".
 *
 * @param done what the queue holds once the call has taken effect
 * @param timedOut how it ends when the URL's timeout passes, or null if that does not bound it
 * @param cut how it may end when its link is cut, besides with success
 */
record BlockingCall(String name, Kind kind, List<String> done, String timedOut, List<String> cut, SetUp setUp) {
    static final List<String> UNCHANGED = List.of("in");
    static final Xid XID = Xa.xid("race");

    private static final List<String> SENT = List.of("in", "out");
    private static final List<String> TAKEN = List.of();
    private static final List<String> REPLACED = List.of("out");
    private static final String UNAVAILABLE = "UNAVAILABLE";
    private static final String ROLLED_BACK = "ROLLED_BACK";

    enum Kind {
        /** Waits for a message, so an interrupt ends it, and so does a close, without the queue manager. */
        ARRIVAL,
        /** The same, but on a future, which no interrupt reaches. */
        FUTURE,
        /** Waits for the queue manager's answer. */
        ANSWER,
        /** The same, but in-process it may itself be inside the engine, where no timeout reaches it. */
        LINK,
        /** Waits for the application's code. */
        LISTENER
    }

    /** Does all that comes before the call, and gives the call. */
    interface SetUp {
        Callable<?> in(RaceScene scene) throws Exception;
    }

    interface XaStep {
        void take(XAResource resource) throws Exception;
    }

    @Override
    public String toString() {
        return name;
    }

    static List<BlockingCall> all() {
        return List.of(
                row(
                        "connect",
                        Kind.LINK,
                        UNCHANGED,
                        UNAVAILABLE,
                        scene -> () -> scene.closeLater(scene.held.createConnection()),
                        UNAVAILABLE),
                answer("createProducer", UNCHANGED, UNAVAILABLE, scene -> {
                    Session session = scene.open(AUTO_ACKNOWLEDGE);
                    return () -> session.createProducer(ORDERS);
                }),
                answer("createConsumer", UNCHANGED, UNAVAILABLE, scene -> {
                    Session session = scene.open(AUTO_ACKNOWLEDGE);
                    return () -> session.createConsumer(ORDERS);
                }),
                answer(
                        "createTemporaryQueue",
                        UNCHANGED,
                        UNKNOWN,
                        scene -> scene.open(AUTO_ACKNOWLEDGE)::createTemporaryQueue),
                answer("browse", UNCHANGED, UNAVAILABLE, scene -> {
                    QueueBrowser browser =
                            scene.part(scene.open(AUTO_ACKNOWLEDGE).createBrowser(ORDERS));
                    return browser::getEnumeration;
                }),
                answer("send", SENT, UNKNOWN, scene -> send(scene, 0)),
                answer(
                        "send, large",
                        SENT,
                        UNKNOWN,
                        scene -> send(scene, scene.place == Obstacle.Place.REQUEST ? 5_000_000 : 600_000)),
                answer("send, asynchronous", SENT, UNKNOWN, BlockingCall::sendAsynchronously),
                answer("send, out of credit", SENT, UNAVAILABLE, BlockingCall::sendWithoutCredit),
                row("receive", Kind.ARRIVAL, TAKEN, null, scene -> {
                    MessageConsumer consumer = scene.consumer(AUTO_ACKNOWLEDGE);
                    return () -> consumer.receive();
                }),
                row("receive, timed", Kind.ARRIVAL, TAKEN, NULL, scene -> {
                    MessageConsumer consumer = scene.consumer(AUTO_ACKNOWLEDGE);
                    return () -> consumer.receive(scene.wait.toMillis());
                }),
                row(
                        "receiveNoWait",
                        Kind.ARRIVAL,
                        TAKEN,
                        UNAVAILABLE,
                        scene -> scene.consumer(AUTO_ACKNOWLEDGE)::receiveNoWait),
                answer(
                        "acknowledge",
                        TAKEN,
                        UNKNOWN,
                        scene -> step(scene.received(CLIENT_ACKNOWLEDGE)::acknowledge),
                        ROLLED_BACK),
                answer("recover", UNCHANGED, OK, scene -> {
                    scene.received(CLIENT_ACKNOWLEDGE);
                    return step(scene.session::recover);
                }),
                answer(
                        "commit",
                        REPLACED,
                        UNKNOWN,
                        scene -> step(scene.replaced(SESSION_TRANSACTED)::commit),
                        ROLLED_BACK),
                answer("rollback", UNCHANGED, OK, scene -> step(scene.replaced(SESSION_TRANSACTED)::rollback)),
                answer("close a session", UNCHANGED, OK, scene -> step(scene.replaced(SESSION_TRANSACTED)::close)),
                row("close a connection", Kind.LINK, UNCHANGED, OK, scene -> {
                    scene.replaced(SESSION_TRANSACTED);
                    return step(scene::closeConnection);
                }),
                row("stop, for a listener", Kind.LISTENER, TAKEN, null, scene -> {
                    scene.listening();
                    return step(scene.connection::stop);
                }),
                row(
                        "close a consumer, for a listener",
                        Kind.LISTENER,
                        TAKEN,
                        null,
                        scene -> step(scene.listening()::close)),
                row("close a session, for a listener", Kind.LISTENER, TAKEN, null, scene -> {
                    scene.listening();
                    return step(scene.session::close);
                }),
                row("close a connection, for a listener", Kind.LISTENER, TAKEN, null, scene -> {
                    scene.listening();
                    return step(scene::closeConnection);
                }),
                answer(
                        "XA start",
                        UNCHANGED,
                        UNKNOWN,
                        scene -> {
                            XAResource resource = scene.openXa();
                            return step(() -> resource.start(XID, TMNOFLAGS));
                        },
                        UNKNOWN,
                        ROLLED_BACK),
                xa("XA end, suspending", UNCHANGED, 0, resource -> resource.end(XID, TMSUSPEND)),
                xa("XA end, failing", UNCHANGED, 0, resource -> resource.end(XID, TMFAIL)),
                xa("XA prepare", REPLACED, 1, resource -> resource.prepare(XID)),
                xa("XA commit, one phase", REPLACED, 1, resource -> resource.commit(XID, true)),
                xa("XA commit", REPLACED, 2, resource -> resource.commit(XID, false)),
                xa("XA rollback", UNCHANGED, 2, resource -> resource.rollback(XID)),
                answer(
                        "XA forget",
                        UNCHANGED,
                        UNKNOWN,
                        scene -> {
                            XAResource resource = scene.replacedInBranch(2);
                            scene.admin.forceRollback(BranchId.of(XID));
                            return step(() -> resource.forget(XID));
                        },
                        UNKNOWN),
                answer("XA recover", UNCHANGED, UNAVAILABLE, scene -> {
                    XAResource resource = scene.openXa();
                    return () -> resource.recover(TMSTARTRSCAN);
                }),
                answer("MessageQueue send", SENT, UNKNOWN, scene -> {
                    MessageQueue queue = scene.messageQueue();
                    return step(() -> queue.send("out"));
                }),
                row("MessageQueue receive", Kind.ARRIVAL, TAKEN, NULL, scene -> {
                    MessageQueue queue = scene.messageQueue();
                    return () -> queue.receive(scene.wait);
                }),
                row("MessageQueue peek", Kind.ARRIVAL, UNCHANGED, UNAVAILABLE, scene -> {
                    MessageQueue queue = scene.messageQueue();
                    return () -> queue.peek(scene.wait);
                }),
                row("MessageQueue peek, at a cursor", Kind.ARRIVAL, UNCHANGED, UNAVAILABLE, scene -> {
                    MessageQueue queue = scene.messageQueue();
                    return () -> queue.peek(scene.wait, queue.createCursor(), PeekAction.CURRENT);
                }),
                row("MessageQueue receive, at a cursor", Kind.ARRIVAL, TAKEN, UNAVAILABLE, scene -> {
                    MessageQueue queue = scene.messageQueue();
                    Cursor cursor = queue.createCursor();
                    return () -> queue.receive(scene.wait, cursor);
                }),
                row("MessageQueue receiveAsync", Kind.FUTURE, TAKEN, NULL, scene -> {
                    MessageQueue queue = scene.messageQueue();
                    return () -> result(queue.receiveAsync(scene.wait));
                }),
                row("MessageQueue peekAsync", Kind.FUTURE, UNCHANGED, UNAVAILABLE, scene -> {
                    MessageQueue queue = scene.messageQueue();
                    return () -> result(queue.peekAsync(scene.wait));
                }),
                answer(
                        "MessageQueue commit",
                        REPLACED,
                        UNKNOWN,
                        scene -> {
                            MessageQueue queue = scene.messageQueue();
                            var transaction = new MessageQueueTransaction();
                            transaction.begin();
                            scene.stock();
                            queue.receive(transaction);
                            queue.send("out", transaction);
                            return step(transaction::commit);
                        },
                        ROLLED_BACK));
    }

    private static BlockingCall row(
            String name, Kind kind, List<String> done, String timedOut, SetUp setUp, String... cut) {
        return new BlockingCall(name, kind, done, timedOut, List.of(cut), setUp);
    }

    private static BlockingCall answer(String name, List<String> done, String timedOut, SetUp setUp, String... cut) {
        return row(name, Kind.ANSWER, done, timedOut, setUp, cut);
    }

    /** A step of a branch that has replaced "in" by "out", and has then taken so many of end and prepare. */
    private static BlockingCall xa(String name, List<String> done, int steps, XaStep last) {
        SetUp setUp = scene -> {
            XAResource resource = scene.replacedInBranch(steps);
            return step(() -> last.take(resource));
        };
        return answer(name, done, UNKNOWN, setUp, UNKNOWN, ROLLED_BACK);
    }

    private static Callable<?> step(Fixture.Step step) {
        return () -> {
            step.run();
            return true;
        };
    }

    private static Callable<?> send(RaceScene scene, int padding) throws Exception {
        MessageProducer producer = scene.part(scene.open(AUTO_ACKNOWLEDGE).createProducer(ORDERS));
        Message message = scene.session.createTextMessage("out" + " ".repeat(padding));
        return step(() -> producer.send(message));
    }

    private static Callable<?> sendAsynchronously(RaceScene scene) throws Exception {
        MessageProducer producer = scene.part(scene.open(AUTO_ACKNOWLEDGE).createProducer(ORDERS));
        Message message = scene.session.createTextMessage("out");
        var completed = new CompletableFuture<Message>();
        return () -> {
            producer.send(message, new Completions() {
                @Override
                public void onCompletion(Message sent) {
                    completed.complete(sent);
                }

                @Override
                public void onException(Message sent, Exception failure) {
                    completed.completeExceptionally(failure);
                }
            });
            return result(completed);
        };
    }

    private static Callable<?> sendWithoutCredit(RaceScene scene) throws Exception {
        Callable<?> send = send(scene, 0);
        MessageProducer filler = scene.session.createProducer(scene.create("filler"));
        Message bulk = scene.session.createTextMessage(" ".repeat(1024 * 1024));
        return () -> {
            filler.send(bulk, NON_PERSISTENT, Message.DEFAULT_PRIORITY, 0);
            return send.call();
        };
    }

    private static <T> T result(CompletableFuture<T> future) throws Exception {
        try {
            return future.join();
        } catch (CompletionException failure) {
            throw (Exception) failure.getCause();
        }
    }
}
