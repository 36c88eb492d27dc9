package dev.lanner.manager.store.space;

import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.index.BodyRow;
import dev.lanner.manager.store.index.ChangeReader;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.CompactedWriter;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.util.List;

/** Copies, in order, the live facts of a run of segments and the removals whose targets may outlast the run. */
final class Compaction implements ChangeReader.Visitor {
    final List<Segment> run;
    final SegmentWalk walk;
    final CompactedWriter out;

    private final Index index;
    private final Location startedAt;

    Compaction(Index index, List<Segment> run, BatchReader reader, CompactedWriter out) {
        this.index = index;
        this.run = run;
        this.out = out;
        walk = new SegmentWalk(reader, run);
        startedAt = index.progress.location;
    }

    Segment finish() throws IOException {
        return out.finish(run, startedAt);
    }

    @Override
    public void addBody(long id, BodyRow body) throws IOException {
        keepIf(index.bodies.find(id) != null);
    }

    /** Never kept: the next opening frees a body that no entry names anyway. */
    @Override
    public void abandonBody(long id) {}

    @Override
    public void addEntry(Entry entry) throws IOException {
        Entry present = index.shelves.find(entry.shelf(), entry.key());
        keepIf(present != null && present.id() == entry.id());
    }

    @Override
    public void removeEntry(long id, long shelf, long key) throws IOException {
        keepRemovalOf(id);
    }

    @Override
    public void addItem(long id, byte[] bytes) throws IOException {
        keepIf(index.items.get(Key.of(id)) != null);
    }

    @Override
    public void removeItem(long id) throws IOException {
        keepRemovalOf(id);
    }

    private void keepRemovalOf(long id) throws IOException {
        Segment target = index.usages.targetOf(id, walk.origin());
        keepIf(target != null && target.number() < run.get(0).firstNumber());
    }

    private void keepIf(boolean needed) throws IOException {
        if (needed) {
            walk.change().copyChangeTo(out);
        }
    }
}
