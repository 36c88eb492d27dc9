package dev.lanner.manager.store.index;

import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.journal.Batch;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the flushed journal back and applies it to the index: live, in a replay and in a rebuild alike. */
public final class Indexer {
    private static final int STEP_CHANGES = 256;

    private final Catalog catalog;
    private final Index index;
    private final Progress progress;
    private final BatchReader reader;
    private @Nullable Applier current;
    private volatile long indexedBytes;
    private volatile long indexedChanges;

    public Indexer(Catalog catalog, Index index, BatchReader reader) {
        this.catalog = catalog;
        this.index = index;
        this.reader = reader;
        progress = index.progress;
        if (progress.location.segment() == 0) {
            progress.location = startOfSegmentAfter(0);
        }
    }

    /** The bytes of the batches applied since the {@link #replay}. Any thread may ask. */
    public long indexedBytes() {
        return indexedBytes;
    }

    /** Likewise, the number of changes. */
    public long indexedChanges() {
        return indexedChanges;
    }

    /** At an opening: catches up with the journal's end. */
    public void replay(Location end) throws IOException {
        while (step(end)) {}
        indexedBytes = 0;
        indexedChanges = 0;
    }

    /** Frees the bodies below this id that no entry names. */
    public void freeUnnamedBodies(long below) {
        while (index.bodies.freeOneUnnamed(below)) {
            index.changed(1, 0);
            index.boundMemory();
        }
    }

    /** If so, the index may show half of a record. */
    public boolean isWithinBatch() {
        return current != null;
    }

    /** Applies a few changes from before {@code end}. Returns false if there are none. */
    public boolean step(Location end) throws IOException {
        Location location = progress.location;
        if (!location.isBefore(end)) {
            return false;
        }
        Applier applier = current;
        if (applier == null) {
            Segment segment = Objects.requireNonNull(catalog.covering(location.segment()));
            int limit = location.segment() == end.segment() ? end.offset() : BatchReader.WHOLE;
            applier = new Applier(segment, new ChangeReader(reader.read(segment, location.offset(), limit)));
            applier.changes.skip(progress.appliedBytes);
        }
        applier.applySome();
        if (applier.changes.hasNext()) {
            current = applier;
            progress.appliedBytes = applier.changes.consumed();
        } else {
            current = null;
            finish(location, applier);
        }
        index.boundMemory();
        return true;
    }

    private void finish(Location location, Applier applier) {
        // Reclaim has left gaps before this point, so a later entry may yet name a body that has none now.
        index.bodies.settle(!location.isBefore(catalog.reclaimedAt()));
        Batch batch = applier.changes.batch();
        int end = location.offset() + batch.span();
        applier.usage.writtenBytes = end;
        progress.location =
                batch.last() ? startOfSegmentAfter(location.segment()) : new Location(location.segment(), end);
        progress.appliedBytes = 0;
        index.changed(0, batch.span());
        indexedBytes = indexedBytes() + batch.span();
    }

    private Location startOfSegmentAfter(long number) {
        return new Location(catalog.after(number).get(0).number(), 0);
    }

    /** Applies one batch. */
    private final class Applier implements ChangeReader.Visitor {
        private final Segment segment;
        private final ChangeReader changes;
        private Usage usage;

        Applier(Segment segment, ChangeReader changes) {
            this.segment = segment;
            this.changes = changes;
            usage = index.usages.edit(segment.number());
        }

        void applySome() throws IOException {
            usage = index.usages.edit(segment.number());
            int count = 0;
            for (; count < STEP_CHANGES && changes.hasNext(); count++) {
                changes.next(segment.file(), this);
            }
            index.changed(count, 0);
            indexedChanges = indexedChanges() + count;
        }

        @Override
        public void addBody(long id, BodyRow body) {
            added(id);
            index.bodies.add(id, body);
        }

        @Override
        public void abandonBody(long id) {
            see(id);
            index.bodies.abandon(id);
        }

        @Override
        public void addEntry(Entry entry) {
            added(entry.id());
            index.shelves.add(entry);
            for (long body : entry.bodies()) {
                index.bodies.retain(body);
            }
        }

        @Override
        public void removeEntry(long id, long shelf, long key) {
            see(id);
            Entry entry = index.shelves.remove(id, shelf, key);
            if (entry != null) {
                removed(id, ChangeCodec.size(entry));
                for (long body : entry.bodies()) {
                    index.bodies.release(body);
                }
            }
        }

        @Override
        public void addItem(long id, byte[] bytes) {
            added(id);
            index.items.add(Key.of(id), bytes);
        }

        @Override
        public void removeItem(long id) {
            see(id);
            byte[] bytes = index.items.take(Key.of(id));
            if (bytes != null) {
                removed(id, ChangeCodec.size(id, bytes.length));
            }
        }

        private void see(long id) {
            progress.lastId = Math.max(progress.lastId, id);
        }

        private void added(long id) {
            see(id);
            index.usages.added(usage, id, changes.changeBytes());
        }

        private void removed(long id, int factBytes) {
            index.usages.died(id, factBytes);
            index.usages.removedBy(usage, id, changes.changeBytes());
        }
    }
}
