package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * What travels with a forwarded message. Times are what is left, in milliseconds, or {@link Long#MAX_VALUE}.
 *
 * @param origin the queue manager that it was sent through
 * @param hops the links that it has crossed, this one included
 * @param reason for a receipt, a report or a dead letter on its way back
 * @param flagged whether it comes from a restored folder, and so may have been delivered before
 */
public record Passage(
        String origin,
        int hops,
        Stamp sender,
        Reason reason,
        long receiveMillis,
        long reachMillis,
        long delayMillis,
        boolean flagged) {
    static Passage read(Decoder in) {
        return new Passage(
                in.text(),
                in.count(),
                Stamp.read(in),
                Reason.of(in.count()),
                in.number(),
                in.number(),
                in.number(),
                in.bool());
    }

    void write(Encoder out) {
        sender.write(out.text(origin).number(hops));
        out.number(reason.code())
                .number(receiveMillis)
                .number(reachMillis)
                .number(delayMillis)
                .bool(flagged);
    }
}
