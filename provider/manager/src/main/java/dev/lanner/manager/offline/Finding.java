package dev.lanner.manager.offline;

import dev.lanner.manager.store.journal.Gap;

/**
 * Something that is not as a queue manager leaves it at a clean stop.
 *
 * @param file empty if it concerns no single one
 * @param bytes how much of the file from {@code offset} on, or 0 for all of it
 * @param text a whole sentence, with the file and the place
 */
public record Finding(Kind kind, String file, long offset, long bytes, String text) {
    /** What was found. */
    public enum Kind {
        DAMAGED_RECORDS,
        MISSING_FILE,
        UNREADABLE_FILE,
        LOST_MANIFEST,
        MISSING_BODIES,
        /** The index opens, but does not agree with the journal. */
        WRONG_INDEX,
        /** The next start rebuilds the index by itself. */
        UNUSABLE_INDEX,
        /** What a crash leaves. Nothing that was confirmed is in it. */
        TORN_TAIL;

        public boolean isDamage() {
            return this != UNUSABLE_INDEX && this != TORN_TAIL;
        }
    }

    static Finding about(Kind kind, String file, String text) {
        return new Finding(kind, file, 0, 0, text);
    }

    static Finding of(Gap gap) {
        String file = gap.segment().fileName();
        String end = gap.offset() == 0 ? "is missing or empty" : "is cut short at offset " + gap.offset();
        String text = switch (gap.kind()) {
            case DAMAGED ->
                "%s: %d bytes at offset %d were flushed, and do not match their checksums."
                        .formatted(file, gap.bytes(), gap.offset());
            case MISSING -> "%s %s.".formatted(file, end);
            case MISSING_ROOM -> "%s %s. What is gone held no records.".formatted(file, end);
            case TORN ->
                "%s: the last write, %d bytes at offset %d, was cut short by a crash. It was never confirmed, and the next start sets it aside."
                        .formatted(file, gap.bytes(), gap.offset());
        };
        Kind kind = switch (gap.kind()) {
            case DAMAGED -> Kind.DAMAGED_RECORDS;
            case MISSING, MISSING_ROOM -> Kind.MISSING_FILE;
            case TORN -> Kind.TORN_TAIL;
        };
        return new Finding(kind, file, gap.offset(), gap.bytes(), text);
    }
}
