package dev.lanner.msmq;

import dev.lanner.core.error.LannerException;
import dev.lanner.jms.ContainerConnection;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.Underlying;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import org.jspecify.annotations.Nullable;

/**
 * The connections of a JMS factory. One is kept, unless it is a container's: those go back to the pool after each call.
 * The factory itself enlists a session in the thread's transaction when it creates it.
 */
final class FactorySource implements Source {
    private record Kept(Connection connection, Underlying underlying) {}

    /** A JMS session, and what to close to give it back. */
    private record Borrowed(Underlying underlying, AutoCloseable owner) {}

    private final ConnectionFactory factory;
    private volatile boolean container;
    private @Nullable Kept kept;

    FactorySource(ConnectionFactory factory) {
        this.factory = factory;
    }

    @Override
    public Lane open() {
        Kept connected = container ? null : keep();
        if (connected != null) {
            return Lane.open(connected.underlying.client(), connected.underlying.messages());
        }
        Borrowed pooled = borrowFromPool();
        close(pooled.owner);
        return Lane.open(pooled.underlying.client(), pooled.underlying.messages());
    }

    @Override
    public @Nullable Lane enlisted() {
        if (factory instanceof LannerConnectionFactory) {
            return null;
        }
        Kept connected = container ? null : keep();
        Borrowed borrowed = connected == null ? borrowFromPool() : borrowSession(connected.connection);
        Underlying underlying = borrowed.underlying;
        if (!underlying.managed()) {
            close(borrowed.owner);
            return null;
        }
        return new Lane(underlying.client(), underlying.session(), underlying.messages(), () -> close(borrowed.owner));
    }

    @Override
    public boolean isContainer() {
        return container;
    }

    @Override
    public synchronized Runnable detach() {
        Kept last = kept;
        kept = null;
        return last == null ? () -> {} : () -> close(last.connection);
    }

    /** Null if the factory turns out to be a container's. */
    private synchronized @Nullable Kept keep() {
        if (kept == null && !container) {
            Connection connection = connect();
            try {
                container = connection instanceof ContainerConnection;
                if (!container) {
                    Borrowed session = borrowSession(connection);
                    close(session.owner);
                    session.underlying.client().start();
                    kept = new Kept(connection, session.underlying);
                }
            } finally {
                if (kept == null) {
                    close(connection);
                }
            }
        }
        return kept;
    }

    private Borrowed borrowFromPool() {
        Connection connection = connect();
        try {
            return new Borrowed(borrowSession(connection).underlying, connection);
        } catch (RuntimeException failure) {
            close(connection);
            throw failure;
        }
    }

    private Connection connect() {
        try {
            return factory.createConnection();
        } catch (JMSException failure) {
            throw translated(failure, MessageQueueErrorCode.SERVICE_NOT_AVAILABLE);
        }
    }

    private Borrowed borrowSession(Connection connection) {
        try {
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            Underlying underlying = Underlying.of(session);
            if (underlying == null) {
                throw new MessageQueueException(
                        MessageQueueErrorCode.INVALID_PARAMETER,
                        "The %s does not connect to Lanner. Use a LannerConnectionFactory, or one that wraps it."
                                .formatted(factory.getClass().getName()));
            }
            return new Borrowed(underlying, session);
        } catch (JMSException failure) {
            throw translated(failure, MessageQueueErrorCode.TRANSACTION_ENLIST);
        }
    }

    private static void close(AutoCloseable owner) {
        try {
            owner.close();
        } catch (Exception failure) {
            throw translated(failure, MessageQueueErrorCode.GENERIC);
        }
    }

    private static MessageQueueException translated(Exception failure, MessageQueueErrorCode otherwise) {
        return failure.getCause() instanceof LannerException cause
                ? MessageQueueException.of(cause)
                : new MessageQueueException(otherwise, failure.getMessage(), failure);
    }
}
