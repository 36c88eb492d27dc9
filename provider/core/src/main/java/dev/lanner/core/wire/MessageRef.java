package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/** Names one message in one queue, across restarts. Lookup ids ascend in queue order and are never used twice. */
public record MessageRef(long queueId, long lookupId) {
    static MessageRef read(Decoder in) {
        return new MessageRef(in.number(), in.int64());
    }

    void write(Encoder out) {
        out.number(queueId).int64(lookupId);
    }
}
