package dev.lanner.manager.store.live;

import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.index.Indexer;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.JournalWriter;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Recovery;
import dev.lanner.manager.store.journal.SegmentFiles;
import dev.lanner.manager.store.journal.Tail;
import dev.lanner.manager.store.space.Adoption;
import dev.lanner.manager.store.space.Ballast;
import dev.lanner.manager.store.space.Cuts;
import dev.lanner.manager.store.space.Reclaimer;
import dev.lanner.manager.store.space.Room;
import dev.lanner.manager.store.space.Spares;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ToLongFunction;

/** Recovers a folder, puts the store's parts together, and owns everything that must be released afterwards. */
final class OpenStore implements Closeable {

    final Index index;
    final Indexer indexer;
    final JournalWriter writer;
    final Contents contents;
    final Room room;
    final Reads reads;
    final Upkeep upkeep;

    private final Deque<Closeable> owned = new ArrayDeque<>();

    /** The caller holds the folder's lock. */
    OpenStore(Disk disk, StoreOptions options, ToLongFunction<Contents> stagedFrom) throws IOException {
        try {
            Catalog catalog = Catalog.open(disk);
            var ballast = new Ballast(disk, options);
            SegmentFiles files = own(new SegmentFiles(disk));
            index = own(Index.open(disk, catalog, options));
            Location checkpoint = index.progress.location;
            Location reclaimedAt = catalog.reclaimedAt();
            Tail tail = new Recovery(catalog, files, checkpoint.isBefore(reclaimedAt) ? reclaimedAt : checkpoint).run();
            catalog.deleteLeftovers();
            var reader = new BatchReader(files, options.batchBytes());
            Adoption.catchUp(index, catalog, reader);
            indexer = new Indexer(catalog, index, reader);
            indexer.replay(new Location(tail.segment().number(), tail.offset()));

            contents = index.contents();
            indexer.freeUnnamedBodies(stagedFrom.applyAsLong(contents));
            writer = own(new JournalWriter(disk, catalog, tail, options.segmentBytes(), options.batchBytes()));
            writer.seal();
            index.opened();

            var cuts = new Cuts(catalog, files, writer, index.usages, options);
            room = new Room(disk, catalog, writer, index, options);
            reads = new Reads(new Answers(index, files, cuts, room));
            Spares spares = own(new Spares(disk, catalog, writer, room, ballast, options));
            Reclaimer reclaimer = own(new Reclaimer(catalog, files, index, room, spares, cuts, options));
            upkeep = new Upkeep(writer, index, indexer, reads, room, spares, reclaimer, options);
            room.refresh();
        } catch (Throwable e) {
            try {
                close();
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    private <T extends Closeable> T own(T resource) {
        owned.push(resource);
        return resource;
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
