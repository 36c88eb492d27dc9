package dev.lanner.ra.shared;

import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import org.jspecify.annotations.Nullable;

/** A transaction of the server at one moment. Its key is equal to no other's. */
public record ServerTransaction(Object key, boolean isRolledBack) {
    /** The calling thread's. */
    public static @Nullable ServerTransaction in(TransactionSynchronizationRegistry registry) {
        Object key = registry.getTransactionKey();
        if (key == null) {
            return null;
        }
        int status = registry.getTransactionStatus();
        return new ServerTransaction(key, status == Status.STATUS_ROLLING_BACK || status == Status.STATUS_ROLLEDBACK);
    }
}
