package dev.lanner.manager.store.journal;

/**
 * A stretch of the journal that cannot be read.
 *
 * @param bytes at most this many were written there
 */
public record Gap(Kind kind, Segment segment, int offset, int bytes) {
    /** What the rest of the folder says about it. */
    public enum Kind {
        /** It had been flushed, and does not match its checksums. */
        DAMAGED,
        /** The file is missing or ends early, and may have held records there. */
        MISSING,
        /** The file is missing or ends early, but only room for later records has gone. */
        MISSING_ROOM,
        /** The last write was cut short, and was never confirmed. */
        TORN
    }

    public boolean losesRecords() {
        return kind == Kind.DAMAGED || kind == Kind.MISSING;
    }

    public Location end() {
        return new Location(segment.number(), offset + bytes);
    }
}
