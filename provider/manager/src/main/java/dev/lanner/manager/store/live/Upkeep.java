package dev.lanner.manager.store.live;

import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.index.Indexer;
import dev.lanner.manager.store.journal.JournalWriter;
import dev.lanner.manager.store.space.IndexShrinker;
import dev.lanner.manager.store.space.Reclaimer;
import dev.lanner.manager.store.space.Room;
import dev.lanner.manager.store.space.Spares;
import java.io.IOException;

/** Decides what the store's thread does next. */
final class Upkeep {
    private static final int SLICE_STEPS = 16;

    private final JournalWriter writer;
    private final Index index;
    private final Indexer indexer;
    private final Reads reads;
    private final Room room;
    private final Spares spares;
    private final Reclaimer reclaimer;
    private final IndexShrinker shrinker;

    /** The indexer is heading for this mark, and has passed the last record of the one before. */
    private JournalWriter.Mark target;

    private long indexedPosition;
    private int stepsSinceChores;
    private long positionAtTick;
    private long plannedSegment;
    private boolean idle;
    private boolean planDue = true;
    private boolean dropDue;

    Upkeep(
            JournalWriter writer,
            Index index,
            Indexer indexer,
            Reads reads,
            Room room,
            Spares spares,
            Reclaimer reclaimer,
            StoreOptions options) {
        this.writer = writer;
        this.index = index;
        this.indexer = indexer;
        this.reads = reads;
        this.room = room;
        this.spares = spares;
        this.reclaimer = reclaimer;
        shrinker = new IndexShrinker(index, options);
        target = writer.flushed();
    }

    /** Queries and indexing come first, but the chores always get their turn. Returns whether more is ready. */
    boolean work() throws IOException {
        boolean more = true;
        for (int steps = 0; more && steps < SLICE_STEPS && !areChoresDue(); steps++) {
            more = answer() || follow();
            stepsSinceChores++;
        }
        if (room.isStale()) {
            room.refresh();
        }
        if (index.isCheckpointDue() && !room.isExhausted()) {
            index.workOnCheckpoint();
            return true;
        }
        if (indexer.isWithinBatch()) {
            return true;
        }
        stepsSinceChores = 0;
        boolean reclaiming = reclaim();
        spares.refill();
        more = more || spares.step(); // The journal can do without a spare, but senders wait for the index.
        more |= reclaiming;
        more |= buildTags();
        more |= dropUnwantedTags();
        return more
                || (isIdle() && !room.isExhausted() && tidy())
                || reads.hasOneWithin(writer.flushed().position());
    }

    void tick() throws IOException {
        long position = writer.appendedPosition();
        idle = position == positionAtTick;
        positionAtTick = position;
        planDue = true;
        dropDue = true;
        spares.tick();
        room.refresh();
        index.shelves.tags().tick();
        if (idle) {
            writer.seal();
        } else {
            shrinker.startOver();
        }
    }

    /** Leaves nothing for the next opening to replay. */
    void finish() throws IOException {
        writer.seal();
        while (indexer.step(writer.flushed().end())) {}
        if (index.hasUnsavedChanges()) {
            index.checkpoint();
        }
    }

    /** Chores wait for the end of a batch, because they must not see half of a record. */
    private boolean areChoresDue() {
        return stepsSinceChores >= SLICE_STEPS && !indexer.isWithinBatch();
    }

    private boolean answer() throws IOException {
        boolean ready = !indexer.isWithinBatch() && reads.hasOneWithin(indexedPosition);
        if (ready) {
            reads.answerOldest();
        }
        return ready;
    }

    private boolean follow() throws IOException {
        if (indexedPosition == target.position()) {
            target = writer.flushed();
        }
        boolean stepped = indexer.step(target.end());
        if (!index.progress.location.isBefore(target.end())) {
            indexedPosition = target.position();
        }
        return stepped;
    }

    /** Stands still on a low disk, because the floor has no room for a new index. Queries then scan. */
    private boolean buildTags() throws IOException {
        if (room.isLow()) {
            reads.answerParked();
            return false;
        }
        int steps = 0;
        for (; steps < SLICE_STEPS / 2 && index.shelves.tags().buildStep(); steps++) {
            index.boundMemory();
        }
        if (steps > 0) {
            room.refresh();
            reads.answerParked();
        }
        return steps > 0;
    }

    /** Waits for a tick, so as not to delay start-up, but not for an idle one, which a busy store never has. */
    private boolean dropUnwantedTags() {
        dropDue = dropDue && !room.isExhausted() && index.file.dropScratch();
        if (dropDue) {
            index.checkpoint();
            shrinker.startOver();
        }
        return dropDue;
    }

    /** Under pressure it gets more steps than the indexer, so that it outruns the records of a drain. */
    private boolean reclaim() throws IOException {
        int steps = 0;
        int stepsMax = room.isLow() ? 4 * SLICE_STEPS : 2 * SLICE_STEPS;
        while (steps < stepsMax && reclaimer.step()) {
            steps++;
        }
        long segment = index.progress.location.segment();
        if (steps == 0 && (planDue || segment != plannedSegment)) {
            plannedSegment = segment;
            planDue = reclaimer.start(isIdle());
            return planDue;
        }
        return steps > 0;
    }

    /** What is left for a quiet moment. Returns false once there is nothing more to write. */
    private boolean tidy() {

        if (index.hasUnsavedChanges()) {
            index.checkpoint();
            shrinker.startOver();
            return true;
        }
        return shrinker.step();
    }

    private boolean isIdle() {
        return idle && positionAtTick == writer.appendedPosition();
    }
}
