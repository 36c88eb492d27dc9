package dev.lanner.jms;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Received;
import dev.lanner.client.link.Daemons;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Starts a server session whenever there is a message. It only watches: the server session receives the message itself,
 * inside {@code run}. So the message shares that session's acknowledgement or transaction, and a server session that
 * never runs holds nothing.
 */
final class LannerConnectionConsumer implements ConnectionConsumer {
    private static final System.Logger LOG = System.getLogger("dev.lanner.jms");
    private static final long PAUSE_SECONDS = 1;
    private static final long RUN_WITHIN_SECONDS = 30;

    private final LannerConnection connection;
    private final Feed feed;
    private final ServerSessionPool pool;

    private final ClientSession watching;
    private final ClientConsumer watcher;

    /** The threads that are in a {@link Load}. */
    private final Set<Thread> runners = new HashSet<>();

    /** The dispatching thread, while a close may interrupt it: never while it could be in a listener. */
    private @Nullable Thread interruptible;

    private volatile boolean closed;

    /** Throws what creating any consumer of the feed would. */
    LannerConnectionConsumer(LannerConnection connection, Feed feed, ServerSessionPool pool) {
        this.connection = connection;
        this.feed = feed;
        this.pool = pool;

        watching = connection.client.openSession(AcknowledgeMode.LAZY);
        try {
            watcher = feed.watchIn(watching);
        } catch (LannerException refusal) {
            watching.close();
            throw refusal;
        }
    }

    void start() {
        Daemons.createUserThread("connection-consumer", this::dispatch).start();
    }

    @Override
    public ServerSessionPool getServerSessionPool() throws JMSException {
        if (closed) {
            throw Errors.closed("connection consumer");
        }
        return pool;
    }

    /** Waits for the listeners that it has set running, other than one that is the caller or waits for it. */
    @Override
    public void close() throws JMSException {
        synchronized (this) {
            closed = true;
            if (interruptible != null && interruptible != Thread.currentThread()) {
                interruptible.interrupt();
            }
            for (Thread runner : List.copyOf(runners)) {
                Monitors.await(this, () -> runner, () -> !runners.contains(runner));
            }
        }
        connection.forget(this);
        Errors.runChecked(watching::close);
    }

    private void dispatch() {
        while (!closed) {
            try {
                if (awaitMessage()) {
                    startServerSession();
                }
            } catch (JMSException | RuntimeException failure) {
                if (!closed) {
                    report(failure);
                    awaitOrClose(new CountDownLatch(1), PAUSE_SECONDS);
                }
            }
        }
    }

    /** False if there will be no more. As for a listener, a deleted queue or a lost right is final. */
    private boolean awaitMessage() throws JMSException {
        try {
            Thread.interrupted(); // A listener that ran on this thread may have left it interrupted.
            Received received = watcher.receive();
            if (received != null) {
                received.putBack();
                return true;
            }
        } catch (LannerException failure) {
            if (closed || failure.code() == ErrorCode.UNAVAILABLE || failure.code() == ErrorCode.MESSAGE_TOO_LARGE) {
                throw failure;
            }
            report(failure);
        }
        close();
        return false;
    }

    private void startServerSession() throws JMSException {
        ServerSession server;
        try {
            if (!allowInterrupt()) {
                return;
            }
            server = pool.getServerSession();
        } finally {
            forbidInterrupt();
        }
        Load load;
        try {
            load = loadFor(server);
        } catch (JMSException | RuntimeException unusable) {
            server.start(); // Only running gives it back to its pool.
            throw unusable;
        }
        load.session.listener.load(load);
        try {
            server.start();
            // Until then the watcher would see the same message again.
            if (!awaitOrClose(load.taken, RUN_WITHIN_SECONDS)) {
                throw Errors.notAllowed(
                        "A server session did not run within %d s of its start. Its message stays in '%s' for the next."
                                .formatted(RUN_WITHIN_SECONDS, feed.destination()));
            }
        } finally {
            load.session.listener.unload(load);
        }
        load.checkTaken();
    }

    private Load loadFor(ServerSession server) throws JMSException {
        LannerSession session = LannerSession.under(server.getSession());
        MessageListener listener = session == null ? null : session.getMessageListener();
        if (session == null || session.connection != connection || listener == null) {
            throw Errors.notAllowed(
                    "A server session needs a session of the connection consumer's own connection, with a"
                            + " message listener. The messages stay in '%s'.".formatted(feed.destination()));
        }
        session.client().reset(); // A branch that failed in its last turn must not keep it from this one.
        return new Load(session, listener);
    }

    private boolean awaitOrClose(CountDownLatch latch, long seconds) {
        try {
            return allowInterrupt() && latch.await(seconds, TimeUnit.SECONDS);
        } catch (InterruptedException closing) {
            return false;
        } finally {
            forbidInterrupt();
        }
    }

    private synchronized boolean allowInterrupt() {
        Thread.interrupted();
        interruptible = Thread.currentThread();
        return !closed;
    }

    private synchronized void forbidInterrupt() {
        interruptible = null;
        Thread.interrupted();
    }

    private synchronized boolean enter() {
        return !closed && runners.add(Thread.currentThread());
    }

    private synchronized void leave() {
        runners.remove(Thread.currentThread());
        notifyAll();
    }

    private void report(Exception failure) {
        JMSException exception = failure instanceof JMSException jms
                ? jms
                : failure instanceof LannerException ours
                        ? Errors.toJms(ours)
                        : Errors.linked(Errors.notAllowed("The server session pool failed: " + failure), failure);
        if (!connection.report(exception)) {
            LOG.log(Level.WARNING, "A connection consumer cannot deliver: {0}", exception.getMessage());
        }
    }

    /** What one start of a server session does. It takes one message: a second could pass one that the watcher has. */
    private final class Load implements Runnable {
        final LannerSession session;
        final CountDownLatch taken = new CountDownLatch(1);

        private final MessageListener listener;
        private volatile @Nullable JMSException failure;

        Load(LannerSession session, MessageListener listener) {
            this.session = session;
            this.listener = listener;
        }

        @Override
        public void run() {
            if (!enter()) {
                return;
            }
            try (ClientConsumer consumer = feed.openIn(session.enlisted())) {
                Received received = consumer.receive(Duration.ZERO);
                taken.countDown();
                if (received != null) {
                    deliver(received);
                }
            } catch (LannerException refusal) {
                failure = Errors.toJms(refusal);
            } catch (JMSException refusal) {
                failure = refusal;
            } finally {
                taken.countDown();
                leave();
            }
        }

        /** A session that cannot receive must not be started again without a pause. */
        void checkTaken() throws JMSException {
            JMSException refusal = failure;
            if (refusal != null) {
                throw refusal;
            }
        }

        private void deliver(Received received) {
            try {
                listener.onMessage(session.decode(received.message(), feed.destination()));
            } catch (Throwable thrown) { // Whatever it is, the message must not stay in hand.
                LOG.log(Level.WARNING, "A server session's listener failed.", thrown);
                received.fail();
                return;
            }
            received.finish();
        }
    }
}
