package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.Use;

/**
 * What a message in an outgoing queue takes to its destination. Meanwhile its own expiry is the time to get there by.
 *
 * @param hops the links that it has crossed so far
 * @param flagged whether it may have been delivered before, from a folder that was restored
 */
public record Transit(Use use, int hops, long receiveBy, long deliverAt, boolean traced, boolean flagged) {
    static Transit read(Decoder in) {
        return new Transit(in.oneOf(Use.values()), in.count(), in.number(), in.number(), in.bool(), in.bool());
    }

    void write(Encoder out) {
        out.oneOf(use)
                .number(hops)
                .number(receiveBy)
                .number(deliverAt)
                .bool(traced)
                .bool(flagged);
    }
}
