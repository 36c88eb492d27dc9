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
    RECEIVED(7, 0x4000);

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

    public boolean isNegative() {
        return (messageClass & 0x8000) != 0;
    }

    /** MSMQ's class number for this reason. */
    public int messageClass() {
        return messageClass;
    }
}
