package dev.lanner.manager.store.index;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.HashMap;
import java.util.Map;

/** What one segment holds. Its facts have the ids from {@code firstId} to {@code lastId}, or 0 if there are none. */
final class Usage {
    final long segment;
    long firstId;
    long lastId;
    long liveBytes;
    long writtenBytes;

    /** The bytes of its removals, by the number of the earlier segment that held their targets. */
    final Map<Long, Long> removalBytes = new HashMap<>();

    Usage(long segment) {
        this.segment = segment;
    }

    byte[] encode() {
        return new Encoder(64)
                .number(firstId)
                .number(lastId)
                .number(liveBytes)
                .number(writtenBytes)
                .list(
                        removalBytes.entrySet(),
                        (target, out) -> out.number(target.getKey()).number(target.getValue()))
                .toBytes();
    }

    static Usage decode(long segment, byte[] bytes) {
        var in = new Decoder(bytes);
        var usage = new Usage(segment);
        usage.firstId = in.number();
        usage.lastId = in.number();
        usage.liveBytes = in.number();
        usage.writtenBytes = in.number();
        for (int targets = in.count(); targets > 0; targets--) {
            usage.removalBytes.put(in.number(), in.number());
        }
        return usage;
    }
}
