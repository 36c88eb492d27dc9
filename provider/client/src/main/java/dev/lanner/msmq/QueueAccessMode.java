package dev.lanner.msmq;

/** What a queue object may do with messages. Anything else fails with {@code ACCESS_DENIED}. */
public enum QueueAccessMode {
    SEND,
    PEEK,
    /** Peek, receive, move and purge. */
    RECEIVE,
    SEND_AND_RECEIVE;

    boolean allows(QueueAccessMode wanted) {
        return this == wanted || this == SEND_AND_RECEIVE || (this == RECEIVE && wanted == PEEK);
    }
}
