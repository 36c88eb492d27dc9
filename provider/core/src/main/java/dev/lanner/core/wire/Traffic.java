package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * The flow through a queue since the queue manager started.
 *
 * @param departures messages that were received, forwarded or moved by a client, but not those that expired or were purged
 * @param oldestAgeMillis of the messages that are ready or held; {@link #NO_AGE} if there is none, or it is yet to be read
 */
public record Traffic(long arrivals, long departures, long oldestAgeMillis) {
    public static final long NO_AGE = -1;

    static Traffic read(Decoder in) {
        return new Traffic(in.number(), in.number(), in.number() + NO_AGE);
    }

    void write(Encoder out) {
        out.number(arrivals).number(departures).number(oldestAgeMillis - NO_AGE);
    }
}
