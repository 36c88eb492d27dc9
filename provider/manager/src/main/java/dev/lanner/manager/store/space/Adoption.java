package dev.lanner.manager.store.space;

import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.index.BodyRow;
import dev.lanner.manager.store.index.ChangeReader;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/**
 * Points the index to a compacted segment that the manifest has just listed. It can be repeated from the start, which
 * is how a crash before the next checkpoint is made good.
 */
public final class Adoption implements ChangeReader.Visitor {
    private final Index index;
    private final Segment segment;
    private final SegmentWalk walk;

    Adoption(Index index, Segment segment, BatchReader reader) {
        this.index = index;
        this.segment = segment;
        walk = new SegmentWalk(reader, List.of(segment));
        index.usages.merge(segment);
    }

    /** At an opening: takes in what was reclaimed after the checkpoint. A new index will read those files anyway. */
    public static void catchUp(Index index, Catalog catalog, BatchReader reader) throws IOException {
        boolean indexIsNew = index.progress.location.segment() == 0;
        index.usages.forgetDropped();
        List<Segment> unseen = catalog.segments().stream()
                .filter(segment -> segment.isCompacted() && segment.file() > index.progress.adoptedFile)
                .sorted(Comparator.comparingLong(Segment::file))
                .toList();
        for (Segment segment : unseen) {
            if (indexIsNew) {
                index.progress.adoptedFile = segment.file();
            } else {
                var adoption = new Adoption(index, segment, reader);
                while (adoption.step()) {}
            }
        }
    }

    /** Returns whether there is more to do. */
    boolean step() throws IOException {
        walk.step(this);
        if (walk.isDone()) {
            index.progress.adoptedFile = segment.file();
        }
        index.boundMemory();
        return !walk.isDone();
    }

    @Override
    public void addBody(long id, BodyRow body) {
        index.bodies.relocate(id, body);
        index.changed(1, 0);
    }

    @Override
    public void abandonBody(long id) {}

    @Override
    public void addEntry(Entry entry) {}

    @Override
    public void removeEntry(long id, long shelf, long key) {
        countRemovalOf(id);
    }

    @Override
    public void addItem(long id, byte[] bytes) {}

    @Override
    public void removeItem(long id) {
        countRemovalOf(id);
    }

    private void countRemovalOf(long id) {
        index.usages.removedBy(
                index.usages.edit(segment.number()), id, walk.change().changeBytes());
    }
}
