package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * How a consumer has its queue open.
 *
 * @param bodies whether deliveries carry their bodies
 * @param receives false for a consumer that only keeps others out
 * @param exclusive whether nobody else may receive
 * @param handle unless 0, a client's consumers with the same handle count as one
 */
public record Access(boolean bodies, boolean receives, boolean exclusive, long handle) {
    public static final Access SHARED = new Access(true, true, false, 0);

    public boolean conflictsWith(Access other) {
        return (exclusive && other.receives) || (receives && other.exclusive);
    }

    static Access read(Decoder in) {
        return new Access(in.bool(), in.bool(), in.bool(), in.number());
    }

    void write(Encoder out) {
        out.bool(bodies).bool(receives).bool(exclusive).number(handle);
    }
}
