package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.Reason;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/** Clears the shelves that a purge, a delete or a restart has left behind, a slice at a time. */
final class Sweep {
    private static final int SLICE_ENTRIES = 4096;

    private final List<Long> shelves;
    private final Reason reason;
    private final Set<Long> held;
    private final Outcomes outcomes;
    private final Recorder recorder;
    private final Item item;
    private boolean fromEarlierRun;
    private LongPredicate isFlagged = key -> false;

    private Sweep(List<Long> shelves, Reason reason, Set<Long> held, Outcomes outcomes, World world) {
        this.shelves = shelves;
        this.reason = reason;
        this.held = held;
        this.outcomes = outcomes;
        recorder = world.recorder();
        item = new Item(recorder, Item.Kind.SWEEP, this::write);
    }

    /** Leaves out the held keys, which whoever holds them will remove. */
    static void start(
            List<Long> shelves,
            Reason reason,
            Set<Long> held,
            LongPredicate isFlagged,
            Outcomes outcomes,
            World world) {
        var sweep = new Sweep(shelves, reason, held, outcomes, world);
        sweep.isFlagged = isFlagged;
        sweep.item.save();
        sweep.slice(0, 0);
    }

    /** Clears shelves that no queue has: the last run's express messages, and any that were held during a purge. */
    static void clearStrays(List<Long> shelves, Outcomes outcomes, World world) {
        var sweep = new Sweep(shelves, Reason.QUEUE_PURGED, Set.of(), outcomes, world);
        sweep.fromEarlierRun = true;
        sweep.slice(0, 0);
    }

    /** Carries on with a sweep that a stop cut short, and returns its shelves. */
    static List<Long> resume(Item.Saved saved, Outcomes outcomes, World world) {
        Decoder in = saved.fields();
        var sweep = new Sweep(in.list(Decoder::number), Reason.of(in.count()), Set.of(), outcomes, world);
        sweep.item.succeed(saved);
        sweep.fromEarlierRun = true;
        sweep.slice(0, 0);
        return sweep.shelves;
    }

    private void slice(int shelfIndex, long after) {
        if (shelfIndex == shelves.size()) {
            item.delete();
            return;
        }
        recorder.read(new Query.Entries(shelves.get(shelfIndex), after, SLICE_ENTRIES), entries -> {
            for (Entry entry : entries) {
                if (!held.contains(entry.key())) {
                    Message message = Message.stored(entry, null);
                    // After a restart, nothing says which messages of an outgoing queue were in flight.
                    message.suspect |= isFlagged.test(entry.key()) || (fromEarlierRun && message.transit != null);
                    message.removeEntry(recorder);
                    outcomes.swept(message, fromEarlierRun && message.isExpress() ? Reason.NONE : reason);
                    outcomes.publish();
                    recorder.closeIfLarge();
                }
            }
            if (entries.isEmpty()) {
                slice(shelfIndex + 1, 0);
            } else {
                slice(shelfIndex, entries.get(entries.size() - 1).key());
            }
        });
    }

    private void write(Encoder out) {
        out.list(shelves, (shelf, to) -> to.number(shelf)).number(reason.code());
    }
}
