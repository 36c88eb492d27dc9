package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;

/** Why the queue manager moved a message to a poison or dead-letter queue, or what a receipt reports. */
public enum Reason {
    NONE(0, 0),
    EXPIRED(1, 0xC002),
    TOO_MANY_ATTEMPTS(2, 0xC004),
    REJECTED(3, 0xC004),
    QUEUE_PURGED(4, 0xC001),
    QUEUE_DELETED(5, 0xC000),
    REACHED_QUEUE(6, 0x0002),
    RECEIVED(7, 0x4000),
    BAD_DESTINATION(8, 0x8000),
    PURGED_ON_THE_WAY(9, 0x8001),
    /** Either timer ran out before it reached its queue. */
    REACH_TIMEOUT(10, 0x8002),
    ACCESS_DENIED(11, 0x8004),
    TOO_MANY_HOPS(12, 0x8005),
    NOT_AUTHENTICATED(13, 0x8006),
    NOT_ENCRYPTED(14, 0x8007),
    NOT_TRANSACTIONAL_QUEUE(15, 0x8009),
    NOT_TRANSACTIONAL_MESSAGE(16, 0x800A),
    TOO_LARGE(17, 0x800D),
    /** It was purged after it had been transmitted, so it may have arrived. */
    UNCONFIRMED(18, 0xC003),
    /** A trace report. */
    REPORT(19, 0x0001);

    private static final Reason[] ALL = values();

    private final int code;
    private final int messageClass;

    Reason(int code, int messageClass) {
        this.code = code;
        this.messageClass = messageClass;
    }

    public static Reason of(int code) {
        for (Reason reason : ALL) {
            if (reason.code == code) {
                return reason;
            }
        }
        throw Decoder.malformed("no reason has code " + code);
    }

    /** The number on the wire and on disk. */
    public int code() {
        return code;
    }

    /** Whether the message had reached its queue, or may have. */
    public boolean isAfterArrival() {
        return (messageClass & 0x4000) != 0;
    }

    public boolean isNegative() {
        return (messageClass & 0x8000) != 0;
    }

    /** MSMQ's class number for this reason. */
    public int messageClass() {
        return messageClass;
    }
}
