package dev.lanner.manager.store;

/**
 * The two sizes from which the store's other bounds follow.
 *
 * @param segmentBytes the size of a journal file, a multiple of 64 KiB
 * @param indexMemoryMiB for H2's cache, and again for its pages that wait for a checkpoint
 */
public record StoreOptions(int segmentBytes, int indexMemoryMiB) {
    public static final StoreOptions DEFAULT = new StoreOptions(16 * 1024 * 1024, 8);

    /** For a disk in memory. */
    public static final StoreOptions SMALL = new StoreOptions(512 * 1024, 2);

    public StoreOptions {
        if (segmentBytes <= 0 || segmentBytes % (64 * 1024) != 0 || indexMemoryMiB <= 0) {
            throw new IllegalArgumentException("Bad store sizes: " + segmentBytes + " and " + indexMemoryMiB);
        }
    }

    /** Only a single record makes a batch larger. */
    public int batchBytes() {
        return Math.min(256 * 1024, segmentBytes / 4);
    }

    /** How much journal may wait in memory before senders have to. */
    public int unwrittenBytesMax() {
        return segmentBytes / 2;
    }

    /** How much may wait for the index. Senders of large messages get this far ahead during a checkpoint. */
    public long unindexedBytesMax() {
        return 2L * segmentBytes;
    }

    /** How much journal is worth waking the store's thread for. */
    public int wakeBytes() {
        return segmentBytes / 16;
    }
}
