package dev.lanner.manager.store.journal;

import dev.lanner.manager.store.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a whole journal into an empty folder, without padding. No queue manager opens it before {@link #finish}. */
public final class NewJournal implements Closeable {
    private final Disk disk;
    private final int segmentBytes;
    private final int batchBytes;
    private final List<Segment> segments = new ArrayList<>();
    private @Nullable CompactedWriter out;
    private int filledBytes;

    public NewJournal(Disk disk, int segmentBytes, int batchBytes) throws IOException {
        this.disk = disk;
        this.segmentBytes = segmentBytes;
        this.batchBytes = batchBytes;
        if (!disk.list().contains(Disk.UNFINISHED)) {
            disk.create(Disk.UNFINISHED).close();
        }
        disk.syncDirectory();
    }

    /** Adds bytes that must stay within one batch. */
    public void add(byte[] source, int length) throws IOException {
        if (filledBytes + length > segmentBytes) {
            finishSegment();
        }
        if (out == null) {
            out = new CompactedWriter(disk, next(), batchBytes);
        }
        out.add(source, 0, length);
        filledBytes += length;
    }

    /** The segments have gaps as reclaim leaves them, so the journal counts as whole only from its end. */
    public void finish(UUID identity) throws IOException {
        finishSegment();
        long last = next();
        segments.add(Segment.unwritten(last, last, 0, disk));
        disk.create(Segment.fileName(last)).close();
        disk.syncDirectory();
        new Manifest(identity, last + 1, new Location(last, 0), segments).write(disk);
        disk.delete(Disk.UNFINISHED);
        disk.syncDirectory();
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            out.close();
            out = null;
        }
    }

    private void finishSegment() throws IOException {
        if (out != null) {
            segments.add(out.finish(next(), next(), Segment.COPIED));
            out = null;
            filledBytes = 0;
        }
    }

    private long next() {
        return segments.size() + 1L;
    }
}
