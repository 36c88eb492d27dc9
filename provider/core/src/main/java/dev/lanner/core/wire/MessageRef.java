package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/** Names one message in one queue, across restarts. Lookup ids ascend in queue order and are never used twice. */
public record MessageRef(long queueId, long lookupId) {
    /** The low bits of a lookup id, which ascend with arrival. Those above them are its band. */
    public static final int SEQUENCE_BITS = 56;

    public static final int BANDS = 10;

    /** Each priority has a band, and within one, lookup ids are in order of arrival. */
    public static int band(long lookupId) {
        return (int) (lookupId >>> SEQUENCE_BITS);
    }

    public static long sequence(long lookupId) {
        return lookupId & ((1L << SEQUENCE_BITS) - 1);
    }

    static MessageRef read(Decoder in) {
        return new MessageRef(in.number(), in.int64());
    }

    void write(Encoder out) {
        out.number(queueId).int64(lookupId);
    }
}
