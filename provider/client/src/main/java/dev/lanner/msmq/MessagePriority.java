package dev.lanner.msmq;

/** MSMQ's eight priorities, 0 to 7. Priority {@code p} is {@code p + 1} in JMS, whose 0 and 9 read as 0 and 7 here. */
public enum MessagePriority {
    LOWEST(0),
    VERY_LOW(1),
    LOW(2),
    NORMAL(3),
    ABOVE_NORMAL(4),
    HIGH(5),
    VERY_HIGH(6),
    HIGHEST(7);

    private static final MessagePriority[] ALL = values();

    private final int value;

    MessagePriority(int value) {
        this.value = value;
    }

    public static MessagePriority of(int value) {
        if (value < 0 || value > HIGHEST.value) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE, "A priority is from 0 to 7, but was " + value + ".");
        }
        return ALL[value];
    }

    static MessagePriority ofJms(int priority) {
        return ALL[Math.max(0, Math.min(HIGHEST.value, priority - 1))];
    }

    public int value() {
        return value;
    }

    int jms() {
        return value + 1;
    }
}
