package dev.lanner.manager.store.journal;

import dev.lanner.manager.store.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Works out the journal's order from its files. Each batch shows its salt, and the ids of facts rise. What cannot be
 * told is whether a file is missing, or is a spare that still holds what it held before it was dropped.
 */
public final class LostManifest {
    private static final int WINDOW_BYTES = 64 * 1024;

    private record Found(Segment segment, long firstId) {}

    private LostManifest() {}

    /** The function gives the id of the first fact in a batch, or 0 if it holds only removals. */
    public static Catalog guess(SegmentFiles files, ToLongFunction<Batch> firstFactId) throws IOException {
        Disk disk = files.disk();
        var reader = new BatchReader(files, WINDOW_BYTES);
        List<Found> found = new ArrayList<>();
        for (String name : new TreeSet<>(disk.list())) {
            Segment segment = Segment.isFileName(name) ? recognise(files, Segment.fileOf(name)) : null;
            if (segment != null) {
                var scan = new SegmentScan(reader, segment, (int) disk.size(name), BatchReader.WHOLE, gap -> {});
                found.add(new Found(segment, firstIdIn(scan, firstFactId)));
            }
        }
        found.sort(Comparator.comparingLong(Found::firstId));
        List<Segment> segments = new ArrayList<>();
        for (Found each : found) {
            Segment segment = each.segment();
            long number = segments.size() + 1L;
            segments.add(new Segment(number, number, segment.file(), segment.salt(), 0, segment.compactedAt()));
        }
        return Catalog.guessed(disk, segments);
    }

    /** A file with only removals goes last, where they still find their targets. */
    private static long firstIdIn(SegmentScan scan, ToLongFunction<Batch> firstFactId) throws IOException {
        for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
            long id = firstFactId.applyAsLong(batch);
            if (id != 0) {
                return id;
            }
        }
        return Long.MAX_VALUE;
    }

    /** The use of the file that its first sound header belongs to. Only compaction writes with the epoch 0. */
    private static @Nullable Segment recognise(SegmentFiles files, long file) throws IOException {
        byte[] window = new byte[WINDOW_BYTES + BatchHeader.BYTES - 1];
        var salts = ByteBuffer.wrap(window);
        for (int offset = 0; ; offset += WINDOW_BYTES) {
            int starts = files.read(file, offset, window, 0, window.length) - BatchHeader.BYTES + 1;
            if (starts <= 0) {
                return null;
            }
            for (int at = 0; at < starts; at++) {
                long salt = salts.getLong(at);
                BatchHeader header = salt == 0 ? null : BatchHeader.parse(window, at, salt, offset + at);
                if (header != null) {
                    return new Segment(0, 0, file, salt, 0, header.epoch() == 0 ? Segment.COPIED : Location.START);
                }
            }
        }
    }
}
