package dev.lanner.manager.store.space;

import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.JournalWriter;
import dev.lanner.manager.store.journal.Segment;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Fills files with zeros ahead of need: the next segment, because a sync that need not grow its file is several times
 * faster, and the ballast, which is given up when another program takes the last of the disk.
 */
public final class Spares implements Closeable {
    private static final String BALLAST = Disk.PREFIX + "ballast";
    private static final int SEGMENTS_MAX = 2;
    private static final int WRITE_BYTES = 32 * 1024;
    private static final int STEP_BYTES = 1024 * 1024;
    private static final byte[] ZEROS = new byte[WRITE_BYTES];

    private final Disk disk;
    private final Catalog catalog;
    private final JournalWriter writer;
    private final Room room;
    private final int segmentBytes;
    private boolean hasBallast;
    private long freeBytesAtTick = Long.MAX_VALUE;
    private @Nullable DiskFile filling;
    private int filledBytes;

    /** The number of the segment file being filled, or 0 for the ballast. */
    private long fillingFile;

    public Spares(Disk disk, Catalog catalog, JournalWriter writer, Room room, StoreOptions options)
            throws IOException {
        this.disk = disk;
        this.catalog = catalog;
        this.writer = writer;
        this.room = room;
        segmentBytes = options.segmentBytes();
        hasBallast = disk.list().contains(BALLAST) && disk.size(BALLAST) >= segmentBytes / 2;
    }

    /** Deletes the ballast if the disk has less room left than that gives, and returns whether it has. */
    public static boolean dropBallastIfNeeded(Disk disk, int segmentBytes) throws IOException {
        boolean needed = disk.freeBytes() < segmentBytes / 2;
        if (needed) {
            disk.delete(BALLAST);
        }
        return needed;
    }

    /** Waits until the free space has stopped falling, or the program that is filling the disk would take this too. */
    public void tick() throws IOException {
        long freeBytes = disk.freeBytes();
        boolean falling = freeBytes < freeBytesAtTick;
        freeBytesAtTick = freeBytes;
        if (hasBallast && !falling && dropBallastIfNeeded(disk, segmentBytes)) {
            hasBallast = false;
        }
    }

    /** How many dead segments are worth keeping for reuse. */
    int vacancies() {
        return (room.isLow() ? 1 : SEGMENTS_MAX) - ready();
    }

    /** Returns false if there is nothing to fill. */
    public boolean step() throws IOException {
        if (filling != null) {
            fill(filling);
        } else if (room.freeBytes() < 2L * segmentBytes) {
            return false;
        } else if (ready() == 0) {
            fillingFile = catalog.newFile();
            filling = disk.create(Segment.fileName(fillingFile));
        } else if (!hasBallast && !room.isFull()) {
            fillingFile = 0;
            filling = disk.create(BALLAST);
        }
        return filling != null;
    }

    private int ready() {
        return catalog.after(writer.written().end().segment()).size();
    }

    private void fill(DiskFile file) throws IOException {
        int size = fillingFile == 0 ? segmentBytes / 2 : segmentBytes;
        try {
            for (int end = Math.min(size, filledBytes + STEP_BYTES); filledBytes < end; filledBytes += WRITE_BYTES) {
                file.write(filledBytes, ZEROS, 0, WRITE_BYTES);
            }
            file.sync();
        } catch (IOException e) {
            room.rethrowUnlessExhausted(e);
            close();
            disk.delete(fillingFile == 0 ? BALLAST : Segment.fileName(fillingFile));
            room.refresh();
            return;
        }
        if (filledBytes < size) {
            return;
        }
        close();
        if (fillingFile == 0) {
            hasBallast = true;
        } else if (ready() < SEGMENTS_MAX) {
            catalog.addSpare(fillingFile, size);
        } else {
            disk.delete(Segment.fileName(fillingFile));
        }
        room.refresh();
    }

    @Override
    public void close() throws IOException {
        if (filling != null) {
            filling.close();
            filling = null;
            filledBytes = 0;
        }
    }
}
