package dev.lanner.msmq;

import java.util.Arrays;

/** What a receipt reports, or why a message is a dead letter. MSMQ calls this the message's class. */
public enum Acknowledgment {
    NONE(0),
    REACH_QUEUE(0x0002),
    RECEIVE(0x4000),
    BAD_DESTINATION_QUEUE(0x8000),
    PURGED(0x8001),
    REACH_QUEUE_TIMEOUT(0x8002),
    QUEUE_EXCEED_MAXIMUM_SIZE(0x8003),
    ACCESS_DENIED(0x8004),
    HOP_COUNT_EXCEEDED(0x8005),
    BAD_SIGNATURE(0x8006),
    BAD_ENCRYPTION(0x8007),
    COULD_NOT_ENCRYPT(0x8008),
    NOT_TRANSACTIONAL_QUEUE(0x8009),
    NOT_TRANSACTIONAL_MESSAGE(0x800A),
    /** The destination's queue manager takes no message or transaction of that size. */
    MESSAGE_TOO_LARGE(0x800D),
    QUEUE_DELETED(0xC000),
    QUEUE_PURGED(0xC001),
    RECEIVE_TIMEOUT(0xC002),
    /** It was purged from its outgoing queue after it had been transmitted, so it may have arrived. */
    RECEIVE_TIMEOUT_AT_SENDER(0xC003),
    RECEIVE_REJECTED(0xC004);

    private static final int NEGATIVE = 0x8000;

    private final int value;

    Acknowledgment(int value) {
        this.value = value;
    }

    static Acknowledgment of(int value) {
        return Arrays.stream(values())
                .filter(each -> each.value == value)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No acknowledgment has the class " + value));
    }

    /** MSMQ's class number. */
    public int value() {
        return value;
    }

    public boolean isNegative() {
        return (value & NEGATIVE) != 0;
    }
}
