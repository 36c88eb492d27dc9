package dev.lanner.msmq;

/**
 * The receipts that a sender asks for. They go to the message's administration queue.
 *
 * <pre>{@code
 * message.setAdministrationQueue(receipts);
 * message.setAcknowledgeType(AcknowledgeTypes.FULL_RECEIVE.or(AcknowledgeTypes.POSITIVE_ARRIVAL));
 * }</pre>
 *
 * @param flags MSMQ's flags
 */
public record AcknowledgeTypes(int flags) {
    public static final AcknowledgeTypes NONE = new AcknowledgeTypes(0);
    public static final AcknowledgeTypes POSITIVE_ARRIVAL = new AcknowledgeTypes(0x01);
    public static final AcknowledgeTypes POSITIVE_RECEIVE = new AcknowledgeTypes(0x02);
    public static final AcknowledgeTypes NOT_ACKNOWLEDGE_REACH_QUEUE = new AcknowledgeTypes(0x04);
    public static final AcknowledgeTypes NEGATIVE_RECEIVE = new AcknowledgeTypes(0x08);
    public static final AcknowledgeTypes FULL_REACH_QUEUE = POSITIVE_ARRIVAL.or(NOT_ACKNOWLEDGE_REACH_QUEUE);
    public static final AcknowledgeTypes NOT_ACKNOWLEDGE_RECEIVE = NEGATIVE_RECEIVE.or(NOT_ACKNOWLEDGE_REACH_QUEUE);

    /** Everything but {@link #POSITIVE_ARRIVAL}. */
    public static final AcknowledgeTypes FULL_RECEIVE = POSITIVE_RECEIVE.or(NOT_ACKNOWLEDGE_RECEIVE);

    public AcknowledgeTypes or(AcknowledgeTypes other) {
        return new AcknowledgeTypes(flags | other.flags);
    }

    public boolean contains(AcknowledgeTypes other) {
        return (flags & other.flags) == other.flags;
    }
}
