package dev.lanner.msmq;

/** The ways to transact a call without a {@link MessageQueueTransaction}. */
public enum MessageQueueTransactionType implements TransactionMode {
    /** No transaction, even if the thread has one. */
    NONE,
    /** The thread's JTA transaction, for a queue made with a managed connection factory. Otherwise as {@code NONE}. */
    AUTOMATIC,
    /** A transaction of this one call. */
    SINGLE
}
