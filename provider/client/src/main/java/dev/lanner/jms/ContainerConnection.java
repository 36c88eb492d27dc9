package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.jms.message.Messages;
import jakarta.jms.ExceptionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The container seam: for the resource adapter, not for applications. A connection that borrows one session on a shared,
 * started client, and keeps the rules of a web or Enterprise Beans container.
 */
public final class ContainerConnection extends LannerConnection {
    private static final System.Logger LOG = System.getLogger("dev.lanner.jms");

    /** Owns the session that a connection borrows. */
    public interface Lender {
        ClientSession session();

        /** Has the session join the caller's transaction. False if there is none. */
        boolean enlist() throws JMSException;

        /** The application has closed the connection, which the lender must now {@link #invalidate}. */
        void closed(ContainerConnection connection);

        /** A call is about to throw. */
        void failed(LannerException failure);
    }

    /** Gets a connection from a pool. */
    public interface Source {
        ContainerConnection get() throws JMSException;
    }

    private final @Nullable String factoryClientId;
    private final Set<QueueName> temporaries = ConcurrentHashMap.newKeySet();
    private volatile Lender lender;
    private volatile @Nullable ContainerSession session;
    private volatile boolean started;
    private volatile boolean invalid;
    private volatile boolean closedByApplication;

    public ContainerConnection(Client client, Messages messages, @Nullable String clientId, Lender lender) {
        super(client, messages, Domain.BOTH);
        this.factoryClientId = clientId;
        this.lender = lender;
    }

    public static JMSContext context(Source source, int sessionMode) {
        return Errors.unchecked(() -> {
            ContainerConnection connection = source.get();
            try {
                return new Context(connection, connection.modeFor(sessionMode));
            } catch (JMSException failure) {
                connection.close();
                throw failure;
            }
        });
    }

    /** Makes a message-driven bean's messages. They can be poisoned, and own no temporary destination. */
    public static Function<WholeMessage, Message> decoder(Client client, Messages messages, ClientSession session) {
        LannerConnection connection = new LannerConnection(client, messages, Domain.BOTH) {
            @Override
            boolean owns(QueueName temporary) {
                return false;
            }
        };
        var decoding = new LannerSession(connection, Domain.BOTH, session, Session.AUTO_ACKNOWLEDGE);
        return message -> decoding.decode(message, null);
    }

    public Lender lender() {
        return lender;
    }

    /** The session, its producers and its consumers follow. The new lender must be on the same client. */
    public void moveTo(Lender next) {
        lender = next;
        ContainerSession open = session;
        if (open != null) {
            open.keepSubscriptions();
        }
    }

    /** Ends all use of the connection, and gives the temporary queues and topics that are left to delete. */
    public Set<QueueName> invalidate() {
        synchronized (this) {
            invalid = true; // First, so that no call starts that the close would miss.
        }
        try {
            closeSession();
        } catch (JMSException refusal) {
            LOG.log(Level.WARNING, "The server closed a connection. {0}", refusal.getMessage());
        }
        return temporaries;
    }

    /** WildFly's recovery looks for this method by name. Without it, every pass makes a new connection. */
    public boolean isValid(int timeoutSeconds) {
        return !invalid && client.isConnected();
    }

    @Override
    int sessionMode(boolean transacted, int acknowledgeMode) {
        return transacted ? Session.SESSION_TRANSACTED : acknowledgeMode;
    }

    @Override
    LannerSession openSession(int sessionMode, Domain domain) throws JMSException {
        checkOpen();
        int mode = modeFor(sessionMode);
        synchronized (this) {
            checkOpen();
            ContainerSession last = session;
            if (last != null && !last.isClosed()) {
                throw Errors.notAllowed("In a container a connection has one session at a time. Close it first.");
            }
            ContainerSession next = new ContainerSession(this, domain, mode);
            session = next;
            return next;
        }
    }

    @Override
    public @Nullable String getClientID() throws JMSException {
        checkOpen();
        return factoryClientId;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It only throws.
    public void setClientID(@Nullable String id) throws JMSException {
        throw forbidden("set a client id. Set ClientId on the connection factory");
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        throw forbidden("set an exception listener. Each call throws its own failure");
    }

    @Override
    public void start() throws JMSException {
        checkOpen();
        started = true;
        wakeReceivers();
    }

    @Override
    public void stop() throws JMSException {
        throw forbidden("stop a connection. Close the consumer");
    }

    @Override
    public void close() throws JMSException {
        if (!closedByApplication) {
            closedByApplication = true;
            try {
                closeSession();
            } finally {
                lender.closed(this);
            }
        }
    }

    static JMSException forbidden(String actionAndAdvice) {
        return Errors.notAllowed("An application in a container cannot " + actionAndAdvice + ".");
    }

    /** Holds a receive back until the start. A timeout of 0 waits for ever, and a negative one not at all. */
    boolean awaitStart(long timeoutMillis, BooleanSupplier consumerClosed) throws JMSException {
        if (started) {
            return true;
        }
        long began = System.nanoTime();
        long nanos = timeoutMillis == 0 ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(Math.max(0, timeoutMillis));
        synchronized (this) {
            try {
                while (!started && !consumerClosed.getAsBoolean() && System.nanoTime() - began < nanos) {
                    TimeUnit.NANOSECONDS.timedWait(this, nanos - (System.nanoTime() - began));
                }
            } catch (InterruptedException stop) {
                Thread.currentThread().interrupt();
                throw new JMSException(
                        "The thread was interrupted. It received nothing.", ErrorCode.INTERRUPTED.name());
            }
        }
        return started;
    }

    synchronized void wakeReceivers() {
        notifyAll();
    }

    @Override
    JMSException failed(LannerException failure) {
        lender.failed(failure);
        return super.failed(failure);
    }

    @Override
    void checkMayDispatch() throws JMSException {
        throw forbidden("create a connection consumer. Use a message-driven bean");
    }

    @Override
    QueueName createTemporary(boolean topic) throws JMSException {
        QueueName temporary = super.createTemporary(topic);
        temporaries.add(temporary);
        return temporary;
    }

    @Override
    void deleteTemporary(QueueName temporary) throws JMSException {
        super.deleteTemporary(temporary);
        temporaries.remove(temporary);
    }

    @Override
    boolean owns(QueueName temporary) {
        return temporaries.contains(temporary);
    }

    @Override
    void checkOpen() throws JMSException {
        if (invalid && !closedByApplication) {
            throw new IllegalStateException(
                    "The server has closed this connection, because it failed or was left open at the end of a"
                            + " transaction. Get one from the factory for each piece of work.",
                    ErrorCode.CLOSED.name());
        }
        super.checkOpen();
    }

    @Override
    boolean isClosed() {
        return invalid;
    }

    /** In a transaction the mode is ignored, whatever it is. Outside one, there is nobody to commit or acknowledge. */
    private int modeFor(int sessionMode) throws JMSException {
        try {
            LannerSession.modeOf(sessionMode);
        } catch (JMSException unknown) {
            if (!lender.enlist()) {
                throw unknown;
            }
        }
        return sessionMode == Session.DUPS_OK_ACKNOWLEDGE ? sessionMode : Session.AUTO_ACKNOWLEDGE;
    }

    private void closeSession() throws JMSException {
        ContainerSession open = session;
        if (open != null) {
            open.close();
        }
    }

    private static final class Context extends LannerContext {
        Context(ContainerConnection connection, int sessionMode) {
            super(connection, new AtomicInteger(1), sessionMode);
        }

        @Override
        public JMSContext createContext(int mode) {
            throw Errors.toUnchecked(forbidden("make one context from another. Use the connection factory"));
        }
    }
}
