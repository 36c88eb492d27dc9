package dev.lanner.msmq;

/** Whether an application or the queue manager is speaking. */
public enum MessageType {
    /** A receipt, a dead letter or a poisoned message. {@link Message#getAcknowledgment} says which. */
    ACKNOWLEDGMENT,
    NORMAL,
    /** A trace report, in {@code system$;trace}. */
    REPORT
}
