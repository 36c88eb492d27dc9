package dev.lanner.manager.store.space;

import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.JournalWriter;
import dev.lanner.manager.store.journal.Segment;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Has the next segment ready, because a sync that need not grow its file is several times faster. It reuses the files of dead
 * segments, or else fills a new one with zeros, as it does the {@link Ballast}.
 */
public final class Spares implements Closeable {
    private static final int SEGMENTS_MAX = 2;

    /** Segments die in bursts, so a busy journal that kept only its spares would be filling new ones all the time. */
    private static final int RESERVE_MAX = 4;

    private static final int WRITE_BYTES = 32 * 1024;
    private static final int STEP_BYTES = 1024 * 1024;
    private static final byte[] ZEROS = new byte[WRITE_BYTES];

    private final Disk disk;
    private final Catalog catalog;
    private final JournalWriter writer;
    private final Room room;
    private final Ballast ballast;
    private final int segmentBytes;

    /** Files of dead segments. The journal does not list them, so the next opening would delete them. */
    private final Deque<Long> reserve = new ArrayDeque<>();

    private long segmentAtTick;
    private boolean inDemand;

    private @Nullable DiskFile filling;
    private int filledBytes;

    /** The number of the segment file being filled, or 0 for the ballast. */
    private long fillingFile;

    public Spares(Disk disk, Catalog catalog, JournalWriter writer, Room room, Ballast ballast, StoreOptions options) {
        this.disk = disk;
        this.catalog = catalog;
        this.writer = writer;
        this.room = room;
        this.ballast = ballast;
        segmentBytes = options.segmentBytes();
        segmentAtTick = writer.written().end().segment();
    }

    public void tick() throws IOException {
        long segment = writer.written().end().segment();
        inDemand = segment > segmentAtTick + 1;
        segmentAtTick = segment;
        ballast.tick();
    }

    /** How many dead segments are worth keeping for reuse. */
    int vacancies() {
        return (room.isLow() ? 1 : SEGMENTS_MAX) - ready();
    }

    /** Whether the journal is going through several segments a second, and has the next one ready. */
    boolean isKeepingUp() {
        return inDemand && ready() > 0 && !room.isLow();
    }

    /** Takes the unlisted file of a dead segment, or returns false if it has enough. */
    boolean reuse(long file) throws IOException {
        if (reserve.size() < reserveMax()) {
            reserve.add(file);
        } else if (vacancies() > 0 && room.fitsManifest()) {
            catalog.addSpare(file, segmentBytes);
        } else {
            return false;
        }
        return true;
    }

    /** Gives up a file of the reserve that is no longer wanted, or returns null. */
    @Nullable
    Long surplus() {
        return reserve.size() > reserveMax() ? reserve.remove() : null;
    }

    private int reserveMax() {
        return inDemand && !room.isLow() ? RESERVE_MAX : 0;
    }

    /** Takes the next segment from the reserve, if there is no other. */
    public void refill() throws IOException {
        if (!reserve.isEmpty() && ready() == 0 && room.fitsManifest()) {
            catalog.addSpare(reserve.remove(), segmentBytes);
            room.refresh();
        }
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
        } else if (!ballast.isInPlace() && !room.isFull()) {
            fillingFile = 0;
            filling = disk.create(Ballast.FILE);
        }
        return filling != null;
    }

    private int ready() {
        return catalog.after(writer.written().end().segment()).size();
    }

    private void fill(DiskFile file) throws IOException {
        int size = fillingFile == 0 ? ballast.bytes : segmentBytes;
        try {
            for (int end = Math.min(size, filledBytes + STEP_BYTES); filledBytes < end; filledBytes += WRITE_BYTES) {
                file.write(filledBytes, ZEROS, 0, WRITE_BYTES);
            }
            file.sync();
        } catch (IOException e) {
            room.rethrowUnlessExhausted(e);
            close();
            disk.delete(fillingFile == 0 ? Ballast.FILE : Segment.fileName(fillingFile));
            room.refresh();
            return;
        }
        if (filledBytes < size) {
            return;
        }
        close();
        if (fillingFile == 0) {
            ballast.filled();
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
