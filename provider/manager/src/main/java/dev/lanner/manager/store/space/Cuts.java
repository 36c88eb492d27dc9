package dev.lanner.manager.store.space;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.index.Usages;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.JournalWriter;
import dev.lanner.manager.store.journal.SegmentFiles;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The cuts that are being read. Reclaim goes on, but a file that one of them needs is neither reused nor deleted. */
public final class Cuts {
    private final Catalog catalog;
    private final SegmentFiles files;
    private final JournalWriter writer;
    private final Usages usages;
    private final StoreOptions options;
    private final Map<Long, Cut> open = new HashMap<>();
    private boolean released;

    public Cuts(Catalog catalog, SegmentFiles files, JournalWriter writer, Usages usages, StoreOptions options) {
        this.catalog = catalog;
        this.files = files;
        this.writer = writer;
        this.usages = usages;
        this.options = options;
    }

    /** A cut that fails, or has given its last piece, is ended. */
    public Query.Piece next(Query.NextPiece query) throws IOException {
        if (query.first()) {
            var reader = new BatchReader(files, options.batchBytes());
            open.put(query.cut(), new Cut(catalog, writer.flushed().end(), usages, reader));
        }
        Cut cut = open.get(query.cut());
        if (cut == null) {
            return new Query.Piece(
                    null,
                    new LannerException(
                            ErrorCode.DISK_FULL,
                            "The backup was ended, because the queue manager's disk ran low and it needs the room of the files that it was keeping for the backup."
                                    + " Free some space, or back up at a quieter time."));
        }
        try {
            int needed = cut.filesNeeded();
            JournalPiece piece = cut.next();
            released |= cut.filesNeeded() < needed;
            if (piece.last()) {
                end(query.cut());
            }
            return new Query.Piece(piece, null);
        } catch (LannerException damage) {
            end(query.cut());
            return new Query.Piece(null, damage);
        }
    }

    /** Returns whether it was open. */
    public boolean end(long cut) {
        boolean wasOpen = open.remove(cut) != null;
        released |= wasOpen;
        return wasOpen;
    }

    void endAll() {
        List.copyOf(open.keySet()).forEach(this::end);
    }

    boolean need(long file) {
        return open.values().stream().anyMatch(cut -> cut.needs(file));
    }

    /** Whether a file has been let go since the last call. */
    boolean haveReleasedFiles() {
        boolean any = released;
        released = false;
        return any;
    }
}
