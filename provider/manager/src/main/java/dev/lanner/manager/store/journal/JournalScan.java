package dev.lanner.manager.store.journal;

import dev.lanner.manager.store.disk.Disk;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Reads a stopped journal from end to end, around any damage, and writes nothing. */
public final class JournalScan {
    private static final int WINDOW_BYTES = 512 * 1024;

    private final Catalog catalog;
    private final Disk disk;
    private final BatchReader reader;
    private final Location knownFlushed;
    private final Set<String> present;

    /** Hears of what is found, in the journal's order. */
    public interface Listener {
        void batch(Segment segment, int offset, Batch batch) throws IOException;

        void gap(Gap gap);
    }

    /** The location says how far the journal is known, from elsewhere, to have been on disk. */
    public JournalScan(Catalog catalog, SegmentFiles files, Location knownFlushed) throws IOException {
        this.catalog = catalog;
        this.knownFlushed = knownFlushed;
        disk = files.disk();
        reader = new BatchReader(files, WINDOW_BYTES);
        present = Set.copyOf(disk.list());
    }

    public int sizeOf(Segment segment) throws IOException {
        String name = segment.fileName();
        return present.contains(name) ? (int) Math.min(disk.size(name), Segment.BYTES_MAX) : 0;
    }

    public void run(Listener listener) throws IOException {
        long finishedBelow = Math.max(knownFlushed.segment(), lastWritten());
        boolean pastTheEnd = false;
        for (Segment segment : catalog.segments()) {
            int size = sizeOf(segment);
            boolean missing = !present.contains(segment.fileName());
            if (pastTheEnd && (missing || size < segment.bytes())) {
                listener.gap(new Gap(Gap.Kind.MISSING_ROOM, segment, size, segment.bytes() - size));
            } else if (missing) {
                int bytes = Math.max(segment.bytes(), flushedIn(segment, 0) % BatchReader.WHOLE);
                listener.gap(new Gap(Gap.Kind.MISSING, segment, 0, bytes));
            } else if (!pastTheEnd) {
                var scan = new SegmentScan(reader, segment, size, flushedIn(segment, finishedBelow), listener::gap);
                for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                    listener.batch(segment, scan.batchOffset(), batch);
                }
                pastTheEnd = scan.isTail() && !catalog.isGuessed();
            }
        }
    }

    /** A guessed order may end with any number of unfinished files, so there a successor proves nothing. */
    private int flushedIn(Segment segment, long finishedBelow) {
        if (segment.isCompacted() || (segment.number() < finishedBelow && !catalog.isGuessed())) {
            return BatchReader.WHOLE;
        }
        return segment.number() == knownFlushed.segment() ? knownFlushed.offset() : 0;
    }

    private long lastWritten() throws IOException {
        List<Segment> segments = catalog.segments();
        for (int i = segments.size() - 1; i >= 0; i--) {
            Segment segment = segments.get(i);
            if (sizeOf(segment) > 0 && reader.header(segment, 0, BatchHeader.BYTES) != null) {
                return segment.number();
            }
        }
        return 0;
    }
}
