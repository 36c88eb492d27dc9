package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * How busy a queue manager is. Arrivals and departures are the sum of every queue's {@link Traffic}, deleted ones too.
 *
 * @param queues with subqueues, journals and subscriptions
 * @param diskLow whether the disk is full or nearly so
 */
public record Load(
        long uptimeMillis,
        int connections,
        int consumers,
        int queues,
        long messages,
        long arrivals,
        long departures,
        boolean diskFull,
        boolean diskLow) {
    public static final Load HIDDEN = new Load(0, 0, 0, 0, 0, 0, 0, false, false);

    static Load read(Decoder in) {
        return new Load(
                in.number(),
                in.count(),
                in.count(),
                in.count(),
                in.number(),
                in.number(),
                in.number(),
                in.bool(),
                in.bool());
    }

    void write(Encoder out) {
        out.number(uptimeMillis).number(connections).number(consumers).number(queues);
        out.number(messages).number(arrivals).number(departures).bool(diskFull).bool(diskLow);
    }
}
