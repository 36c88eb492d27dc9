package dev.lanner.manager.store.space;

import dev.lanner.manager.store.Storage;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.JournalWriter;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Watches the free space. Any thread may ask; only the store's thread refreshes. */
public final class Room {
    private static final Logger LOG = System.getLogger(Room.class.getName());

    /** Java reports {@code Long.MAX_VALUE} for an elastic file system, and sums with that would turn negative. */
    private static final long FREE_BYTES_MAX = Long.MAX_VALUE / 4;

    private final Disk disk;
    private final Catalog catalog;
    private final JournalWriter writer;
    private final Index index;
    private final int segmentBytes;
    private volatile Reading reading = new Reading(0, 0, 0, 0);
    private boolean warned;

    /** @param writtenBytes the journal's count when the others were measured */
    private record Reading(long freeBytes, long spareBytes, long floorBytes, long writtenBytes) {}

    public Room(Disk disk, Catalog catalog, JournalWriter writer, Index index, StoreOptions options) {
        this.disk = disk;
        this.catalog = catalog;
        this.writer = writer;
        this.index = index;
        segmentBytes = options.segmentBytes();
    }

    public void refresh() throws IOException {
        JournalWriter.Mark written = writer.written();
        long spareBytes = 0;
        for (Segment spare : catalog.after(written.end().segment())) {
            spareBytes += spare.bytes();
        }
        reading = new Reading(Math.min(disk.freeBytes(), FREE_BYTES_MAX), spareBytes, floorBytes(), written.bytes());
        if (!warned && isLow()) {
            warned = true;
            LOG.log(Level.WARNING, "The disk is running low: " + describe() + ". Receive messages or free some space.");
        } else if (roomBytes(reading) > 3 * reading.floorBytes()) {
            warned = false;
        }
    }

    /** Whether enough has been written since the last reading to take another. */
    public boolean isStale() {
        return writer.written().bytes() - reading.writtenBytes() >= segmentBytes / 4;
    }

    /** Two segments for receives, one for a compaction, one record, and a share for the index and for removals. */
    private long floorBytes() {
        long journalBytes = (long) catalog.segments().size() * segmentBytes;
        return 3L * segmentBytes
                + Math.max(segmentBytes, Storage.RECORD_BYTES_MAX)
                + index.file.bytes() / 2
                + journalBytes / 128;
    }

    /** What the file system had left at the last reading. */
    long freeBytes() {
        return reading.freeBytes();
    }

    /** If not, the list of segments cannot change. */
    boolean fitsManifest() {
        return freeBytes() > 0;
    }

    /** Whether a write that can wait should, because it might fail, and a failure drops every connection. */
    public boolean isExhausted() {
        return freeBytes() < segmentBytes / 4;
    }

    /** For the failed write of a file that the journal does not list yet, which can be given up if it only lacked room. */
    void rethrowUnlessExhausted(IOException failure) throws IOException {
        refresh();
        if (!isExhausted()) {
            throw failure;
        }
    }

    public boolean isFull() {
        Reading last = reading;
        return roomBytes(last) <= last.floorBytes();
    }

    public boolean isLow() {
        Reading last = reading;
        return roomBytes(last) <= 2 * last.floorBytes();
    }

    public String describe() {
        Reading last = reading;
        return Math.max(0, roomBytes(last) >> 20) + " MiB are free in " + disk.describe() + ", and sends stop at "
                + (last.floorBytes() >> 20) + " MiB";
    }

    /** Assumes that all that was appended since the reading took new space. */
    private long roomBytes(Reading last) {
        return last.freeBytes() + last.spareBytes() - (writer.appendedBytes() - last.writtenBytes());
    }
}
