package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.disk.Disk;

/**
 * One use of one file of the journal.
 *
 * @param number its place in the journal's order
 * @param firstNumber below {@code number} if it was merged from several segments
 * @param file names the file, and says nothing about order, because files are recycled
 * @param salt marks the batches of this use of the file
 * @param bytes the file's size when it was listed; 0 for a file that grows as it is written
 * @param compactedAt it holds no fact that was removed before this location; {@link Location#START} if never compacted
 */
public record Segment(long number, long firstNumber, long file, long salt, int bytes, Location compactedAt) {
    /** The {@code compactedAt} of a file without padding that may hold any removed fact. */
    static final Location COPIED = new Location(0, 1);

    /** Far above any real size, and low enough that sums of offsets and lengths cannot overflow. */
    static final int BYTES_MAX = 1 << 30;

    private static final String SUFFIX = ".journal";
    private static final int NAME_DIGITS = 10;

    static Segment unwritten(long number, long file, int bytes, Disk disk) {
        return new Segment(number, number, file, disk.random().nextLong(), bytes, Location.START);
    }

    public static String fileName(long file) {
        String digits = Long.toString(file);
        return Disk.PREFIX + "0".repeat(Math.max(0, NAME_DIGITS - digits.length())) + digits + SUFFIX;
    }

    static long fileOf(String name) {
        return Long.parseLong(name, Disk.PREFIX.length(), name.length() - SUFFIX.length(), 10);
    }

    public static boolean isFileName(String name) {
        return name.startsWith(Disk.PREFIX)
                && name.endsWith(SUFFIX)
                && name.substring(Disk.PREFIX.length(), name.length() - SUFFIX.length())
                        .matches("[0-9]{" + NAME_DIGITS + ",18}");
    }

    public String fileName() {
        return fileName(file);
    }

    public boolean isCompacted() {
        return Location.START.isBefore(compactedAt);
    }

    void encode(Encoder out) {
        out.number(number).number(firstNumber).number(file).int64(salt).number(bytes);
        compactedAt.encode(out);
    }

    static Segment decode(Decoder in) {
        return new Segment(in.number(), in.number(), in.number(), in.int64(), in.count(), Location.decode(in));
    }
}
