package dev.lanner.jms;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Received;
import jakarta.jms.JMSException;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The session of a {@link ContainerConnection}. Closing it leaves the borrowed session, and its transaction, alone. */
final class ContainerSession extends LannerSession {
    private static final System.Logger LOG = System.getLogger("dev.lanner.jms");

    private final ContainerConnection handle;
    private final Set<Consumer> consumers = ConcurrentHashMap.newKeySet();
    private volatile boolean workedOutsideTransaction;

    ContainerSession(ContainerConnection handle, Domain domain, int sessionMode) {
        super(handle, domain, handle.lender().session(), sessionMode);
        this.handle = handle;
    }

    @Override
    public void commit() throws JMSException {
        checkNoTransaction("commit");
        super.commit();
    }

    @Override
    public void rollback() throws JMSException {
        checkNoTransaction("roll back");
        super.rollback();
    }

    @Override
    public void recover() throws JMSException {
        checkOpen();
        if (handle.lender().enlist()) {
            throw Errors.notAllowed("A session in a transaction cannot recover. Roll the transaction back.");
        }
    }

    /** The handle is invalid before it closes its session, so only the session's own close counts. */
    @Override
    boolean isClosed() {
        return closed;
    }

    @Override
    void checkOpen() throws JMSException {
        handle.checkOpen();
        super.checkOpen();
    }

    @Override
    ClientSession client() {
        return handle.lender().session();
    }

    @Override
    ClientSession enlisted() throws JMSException {
        if (!handle.lender().enlist()) {
            workedOutsideTransaction = true;
        }
        return client();
    }

    @Override
    LannerConsumer consume(Feed feed) throws JMSException {
        Consumer consumer = new Consumer(feed, open(feed));
        consumers.add(consumer);
        if (isClosed()) { // The close may have missed it, and the borrowed session lives on.
            consumer.close();
            throw Errors.closed("session");
        }
        return consumer;
    }

    @Override
    void checkMayCallBack() throws JMSException {
        throw ContainerConnection.forbidden(
                "use a message listener or a completion listener. Use a message-driven bean, or a plain send");
    }

    @Override
    void windDown() {
        consumers.forEach(Consumer::close);
    }

    /** A transaction confirms its own work, so closing inside one costs no round trip. */
    @Override
    void letGo() {
        windDown(); // Again, for a consumer that was added meanwhile.

        if (workedOutsideTransaction) {
            client().confirm();
        }
    }

    /**
     * The handle has moved. A queue's consumer follows at its next receive, but by then the pool may have closed the session
     * that they left, and a subscription that is not durable would have gone with it.
     */
    void keepSubscriptions() {
        for (Consumer consumer : consumers) {
            try {
                if (consumer.feed.membership() != null) {
                    consumer.followTo(client());
                }
            } catch (JMSException failure) {
                LOG.log(
                        Level.WARNING,
                        "A consumer will follow its connection at its next receive, and may miss messages. {0}",
                        failure.getMessage());
            }
        }
    }

    private void checkNoTransaction(String verb) throws JMSException {
        checkOpen();
        if (handle.lender().enlist()) {
            throw Errors.notLocal(verb);
        }
    }

    private final class Consumer extends LannerConsumer {
        private ClientSession subscribedIn = client();

        Consumer(Feed feed, ClientConsumer subscribed) {
            super(ContainerSession.this, feed, subscribed);
        }

        @Override
        public void close() {
            consumers.remove(this);
            super.close();
            handle.wakeReceivers();
        }

        @Override
        @Nullable
        Received take(long timeoutMillis) throws JMSException {
            checkOpen();
            long began = System.nanoTime();
            if (!handle.awaitStart(timeoutMillis, () -> !consumers.contains(this))) {
                return null;
            }
            followTo(enlisted());
            long waitedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
            return super.take(timeoutMillis > 0 ? Math.max(1, timeoutMillis - waitedMillis) : timeoutMillis);
        }

        private void followTo(ClientSession now) throws JMSException {
            if (now != subscribedIn) {
                subscribeAgain();
                subscribedIn = now;
                if (!consumers.contains(this)) {
                    super.close(); // A close meanwhile has reached only the last one.
                }
            }
        }
    }
}
