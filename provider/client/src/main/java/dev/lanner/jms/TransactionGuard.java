package dev.lanner.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/**
 * The seam for a factory that enlists each XA session as it creates it: not for applications. A guarded session refuses
 * to send or receive in any other transaction, because that work would not share the transaction's outcome.
 */
public interface TransactionGuard {
    /** The calling thread's transaction, to be compared with {@code equals}. Null if it has none. */
    @Nullable
    Object currentTransaction() throws JMSException;

    /** Takes a connection of a {@link LannerConnectionFactory}, before it has a session. */
    default <T extends Connection> T guard(T connection) {
        ((LannerConnection) connection).guard = this;
        return connection;
    }

    /** Takes a context of a {@link LannerConnectionFactory}, before its first use. */
    default <T extends JMSContext> T guard(T context) {
        guard(Errors.unchecked(((LannerContext) context)::connection));
        return context;
    }
}
