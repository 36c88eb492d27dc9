package dev.lanner.manager.store.space;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.manager.store.index.ChangeReader;
import dev.lanner.manager.store.index.Usages;
import dev.lanner.manager.store.journal.Batch;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The journal as it was at one flush, read out piece by piece. It needs each file until it has passed it. */
final class Cut {
    private static final int PIECE_BYTES = 256 * 1024;

    /** Batches can be nearly all padding, and other queries wait meanwhile. */
    private static final int READ_BYTES_MAX = 1024 * 1024;

    private final UUID identity;
    private final Location end;
    private final Deque<Segment> segments = new ArrayDeque<>();
    private final Set<Long> files = new HashSet<>();
    private final BatchReader reader;
    private final long totalBytes;
    private long readBytes;
    private int offset;
    private @Nullable ChangeReader changes;

    Cut(Catalog catalog, Location end, Usages usages, BatchReader reader) {
        this.end = end;
        this.reader = reader;
        identity = catalog.identity();
        long bytes = end.offset();
        for (Segment segment : catalog.segments()) {
            if (segment.number() <= end.segment()) {
                segments.add(segment);
                files.add(segment.file());
            }
            bytes += segment.number() < end.segment() ? usages.fileBytes(segment) : 0;
        }
        totalBytes = bytes;
    }

    boolean needs(long file) {
        return files.contains(file);
    }

    int filesNeeded() {
        return files.size();
    }

    JournalPiece next() throws IOException {
        var out = new Encoder(4096);
        long stopAt = readBytes + READ_BYTES_MAX;
        while (out.size() < PIECE_BYTES && readBytes < stopAt && !isDone()) {
            Segment segment = segments.element();
            if (changes == null) {
                int limit = segment.number() == end.segment() ? end.offset() : BatchReader.WHOLE;
                changes = new ChangeReader(reader.read(segment, offset, limit));
            }
            while (out.size() < PIECE_BYTES && changes.hasNext()) {
                changes.passTo(out);
            }
            if (!changes.hasNext()) {
                leave(changes.batch());
            }
        }
        return new JournalPiece(
                Catalog.FORMAT,
                identity,
                isDone() ? totalBytes : Math.min(readBytes, totalBytes),
                totalBytes,
                isDone(),
                out.toBytes());
    }

    private boolean isDone() {
        return !new Location(segments.element().number(), offset).isBefore(end);
    }

    private void leave(Batch batch) {
        changes = null;
        readBytes += batch.span();
        offset += batch.span();
        if (batch.last()) {
            files.remove(segments.remove().file());
            offset = 0;
        }
    }
}
