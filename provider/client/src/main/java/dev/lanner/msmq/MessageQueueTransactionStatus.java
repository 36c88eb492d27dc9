package dev.lanner.msmq;

/** Where a {@link MessageQueueTransaction} stands. */
public enum MessageQueueTransactionStatus {
    INITIALIZED,
    PENDING,
    COMMITTED,
    ABORTED,
    /** The queue manager did not answer the commit. All of the work took effect, or none. */
    UNKNOWN
}
