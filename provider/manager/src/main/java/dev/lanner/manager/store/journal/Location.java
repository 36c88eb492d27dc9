package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/** A place in the journal: a segment's number and an offset in its file. */
public record Location(long segment, int offset) {
    /** Before every batch. */
    public static final Location START = new Location(0, 0);

    public boolean isBefore(Location other) {
        return segment != other.segment ? segment < other.segment : offset < other.offset;
    }

    public void encode(Encoder out) {
        out.number(segment).number(offset);
    }

    public static Location decode(Decoder in) {
        return new Location(in.number(), in.count());
    }
}
