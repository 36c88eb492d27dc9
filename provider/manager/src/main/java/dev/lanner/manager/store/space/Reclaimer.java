package dev.lanner.manager.store.space;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.CompactedWriter;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.journal.SegmentFiles;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives back the journal's dead space, one step at a time, and always behind a fresh checkpoint. */
public final class Reclaimer implements Closeable {
    private static final Logger LOG = System.getLogger(Reclaimer.class.getName());

    private final Catalog catalog;
    private final SegmentFiles files;
    private final Index index;
    private final Room room;
    private final Spares spares;
    private final Cuts cuts;
    private final StoreOptions options;
    private final BatchReader reader;
    private final Set<Long> damagedFiles = new HashSet<>();
    private final Deque<Unlisted> unlisted = new ArrayDeque<>();
    private final List<Unlisted> keptForCuts = new ArrayList<>();
    private @Nullable Compaction compaction;
    private @Nullable Adoption adoption;

    /** A file that has left the journal. Bodies are read from it until the adoption ends, so it is kept till then. */
    private record Unlisted(long file, boolean reusable) {}

    public Reclaimer(
            Catalog catalog,
            SegmentFiles files,
            Index index,
            Room room,
            Spares spares,
            Cuts cuts,
            StoreOptions options) {
        this.catalog = catalog;
        this.files = files;
        this.index = index;
        this.cuts = cuts;
        this.room = room;
        this.spares = spares;
        this.options = options;
        reader = new BatchReader(files, options.batchBytes());
    }

    /** Continues what {@link #start} began. Returns false if nothing is under way. */
    public boolean step() throws IOException {
        takeBackFromCuts();
        if (compaction != null) {
            copy(compaction);
        } else if (adoption != null) {
            adoption = adoption.step() ? adoption : null;
        } else if (!unlisted.isEmpty()) {
            dispose(unlisted.remove());
        } else {
            return false;
        }
        return true;
    }

    /** Begins to give up a surplus file, to drop or to compact, while nothing is under way. False if none is worth it. */
    public boolean start(boolean idle) throws IOException {
        Long surplus = spares.surplus();
        if (surplus != null) {
            unlisted.add(new Unlisted(surplus, true));
            return true;
        }
        if (!room.fitsManifest()) {
            return false; // Receives go on in the segments that there are.
        }
        long reached = index.progress.location.segment();
        List<Segment> behind = catalog.segments().stream()
                .filter(segment -> segment.number() < reached)
                .toList();
        var plan = new ReclaimPlan(index.usages, behind, options.segmentBytes());
        List<Segment> dead = plan.dead();
        if (dead.size() == 1 && spares.isKeepingUp()) {
            // A drop costs several flushes, during which the index stands still, and another will soon join this one.
            return false;
        } else if (!dead.isEmpty()) {
            drop(dead);
            return true;
        }
        List<Segment> run = plan.run(idle ? 0 : options.segmentBytes(), room.isLow(), room.freeBytes(), damagedFiles);
        if (!run.isEmpty()) {
            var out = new CompactedWriter(files.disk(), catalog.newFile(), options.batchBytes());
            compaction = new Compaction(index, run, reader, out);
        }
        return !run.isEmpty();
    }

    private void drop(List<Segment> dead) throws IOException {
        List<Segment> recycled = new ArrayList<>();
        for (Segment segment : dead) {
            if (!cuts.need(segment.file()) && isReusable(segment) && recycled.size() < spares.vacancies()) {
                recycled.add(segment);
            } else {
                unlisted.add(new Unlisted(segment.file(), isReusable(segment)));
            }
        }
        catalog.drop(dead, recycled, index.checkpoint());
        index.usages.forgetDropped();
        room.refresh();
    }

    /** A backup can be taken again, so it gives way before senders would be refused for the room that it holds. */
    private void takeBackFromCuts() {
        if (!keptForCuts.isEmpty() && room.isLow()) {
            cuts.endAll();
        }
        if (cuts.haveReleasedFiles()) {
            keptForCuts.removeIf(old -> !cuts.need(old.file()) && unlisted.add(old));
        }
    }

    private void dispose(Unlisted old) throws IOException {
        if (cuts.need(old.file())) {
            keptForCuts.add(old);
        } else if (!old.reusable() || !spares.reuse(old.file())) {
            files.delete(old.file());
        }
        room.refresh();
    }

    private boolean isReusable(Segment segment) {
        return !segment.isCompacted()
                && !damagedFiles.contains(segment.file())
                && segment.bytes() == options.segmentBytes()
                && index.usages.fileBytes(segment) <= options.segmentBytes();
    }

    private void copy(Compaction current) throws IOException {
        Segment compacted;
        try {
            current.walk.step(current);
            if (!current.walk.isDone()) {
                return;
            }
            compacted = current.finish();
        } catch (IOException e) {
            room.rethrowUnlessExhausted(e);
            giveUp(current);
            return;
        } catch (LannerException e) {
            if (e.code() != ErrorCode.STORE_DAMAGED) {
                throw e;
            }
            LOG.log(Level.ERROR, e.getMessage() + " Until then the file is kept, and its sound messages are served.");
            damagedFiles.add(current.walk.segment().file());
            giveUp(current);
            return;
        }
        catalog.replace(current.run, compacted, index.checkpoint());
        current.run.forEach(segment -> unlisted.add(new Unlisted(segment.file(), isReusable(segment))));
        compaction = null;
        adoption = new Adoption(index, compacted, reader);
    }

    private void giveUp(Compaction current) throws IOException {
        unlisted.add(new Unlisted(current.out.fileNumber(), false));
        close();
    }

    /** Gives up a copy that is under way. */
    @Override
    public void close() throws IOException {
        if (compaction != null) {
            compaction.out.close();
            compaction = null;
        }
    }
}
