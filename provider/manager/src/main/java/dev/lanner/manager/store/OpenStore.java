package dev.lanner.manager.store;

import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.JournalWriter;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Recovery;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.journal.SegmentFiles;
import dev.lanner.manager.store.journal.Tail;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** Recovers a folder, and owns everything that must be released afterwards. */
final class OpenStore implements Closeable {
    final Catalog catalog;
    final SegmentFiles files;
    final Index index;
    final Indexer indexer;
    final JournalWriter writer;
    final Contents contents;
    final Upkeep upkeep;

    private final Deque<Closeable> owned = new ArrayDeque<>();

    /** The caller holds the folder's lock. */
    OpenStore(Disk disk, StoreOptions options) throws IOException {
        try {
            catalog = Catalog.open(disk);
            Spares.dropBallastIfNeeded(disk, options.segmentBytes());
            files = own(new SegmentFiles(disk));
            index = own(Index.open(disk, catalog, options));
            Location checkpoint = index.progress.location;
            Location reclaimedAt = catalog.reclaimedAt();
            Tail tail = new Recovery(catalog, files, checkpoint.isBefore(reclaimedAt) ? reclaimedAt : checkpoint).run();
            catalog.deleteLeftovers();
            var reader = new BatchReader(files, options.batchBytes());
            adoptCompacted(reader, checkpoint.segment() == 0);
            indexer = new Indexer(catalog, index, reader);
            replay(new Location(tail.segment().number(), tail.offset()));

            writer = own(new JournalWriter(disk, catalog, tail, options.segmentBytes(), options.batchBytes()));
            writer.seal();
            index.opened();
            contents = index.contents();
            upkeep = new Upkeep(this, options);
        } catch (Throwable e) {
            try {
                close();
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    <T extends Closeable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    /** Catches up with what was reclaimed after the checkpoint. A new index will read those files anyway. */
    private void adoptCompacted(BatchReader reader, boolean indexIsNew) throws IOException {
        index.usages.forgetDropped();
        List<Segment> compacted = new ArrayList<>(catalog.segments());
        compacted.removeIf(segment -> !segment.isCompacted() || segment.file() <= index.progress.adoptedFile);
        compacted.sort(Comparator.comparingLong(Segment::file));
        for (Segment segment : compacted) {
            if (indexIsNew) {
                index.progress.adoptedFile = segment.file();
            } else {
                var adoption = new Adoption(index, segment, reader);
                while (adoption.step()) {}
            }
        }
    }

    private void replay(Location end) throws IOException {
        while (indexer.step(end)) {}
        indexer.resetCounts();
        while (index.bodies.freeOneUnnamed()) {
            index.changed(1, 0);
            index.boundMemory();
        }
    }

    /** Releases everything, even if some of it fails, and writes nothing. */
    @Override
    public void close() throws IOException {
        if (!owned.isEmpty()) {
            try (Closeable others = this) {
                owned.pop().close();
            }
        }
    }
}
