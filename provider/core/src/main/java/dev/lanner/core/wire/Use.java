package dev.lanner.core.wire;

/** What a client wants to do with a queue, which the queue's kind may not allow. The order is on the wire. */
public enum Use {
    /** A send outside a transaction, which a transactional queue takes as a transaction of its own. */
    SEND,
    SEND_IN_TRANSACTION,
    /** A send that must not be transactional. */
    SEND_ALONE,
    /** A transaction of this one send. */
    SEND_SINGLE,
    RECEIVE_IN_TRANSACTION,
    /** A {@link #SEND} that takes effect with the next commit. It is for tools, and suits every kind of queue. */
    SEND_IN_BATCH;

    /** In the answer to {@link SessionOperation.Open}: each send should wait, because it may be refused or made persistent. */
    public static final long SENDS_WAIT = 1;

    public boolean awaitsCommit() {
        return this == SEND_IN_TRANSACTION || this == SEND_IN_BATCH;
    }

    /** In the answer to {@link SessionOperation.Open}: this use is allowed. */
    @SuppressWarnings("EnumOrdinal")
    public long bit() {
        return 2L << ordinal();
    }
}
