package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * How a message came to be in its queue.
 *
 * @param atMillis when it entered this queue, since 1970
 * @param aborts receives of it from this queue that were rolled back
 * @param moves moves to and from subqueues
 * @param transaction the number of the transaction that sent it, or 0
 * @param first whether it is the first that its transaction sent to this queue
 */
public record Arrival(
        long atMillis, int aborts, int moves, long transaction, boolean first, boolean last, Stamp sender) {
    static Arrival read(Decoder in) {
        return new Arrival(in.number(), in.count(), in.count(), in.number(), in.bool(), in.bool(), Stamp.read(in));
    }

    void write(Encoder out) {
        out.number(atMillis)
                .number(aborts)
                .number(moves)
                .number(transaction)
                .bool(first)
                .bool(last);
        sender.write(out);
    }
}
