package dev.lanner.manager.engine.queue;

import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Reads of one queue's entries from the store. The engine carries on meanwhile, so each answer comes with a way to tell
 * which of its entries are out of date.
 */
final class ColdReads {
    private static final int REMOVALS_REMEMBERED = 8;

    private final Queue queue;
    private final Recorder recorder;
    private final List<Changes> underWay = new ArrayList<>();

    /** The last few entries removed, in a ring. Knowing them spares a read the wait for their flush. */
    private final long[] removedIds = new long[REMOVALS_REMEMBERED];

    private final long[] removedAt = new long[REMOVALS_REMEMBERED];
    private int oldest;

    /** A read must see the journal up to here. */
    private long mustSee;

    ColdReads(Queue queue, Recorder recorder) {
        this.queue = queue;
        this.recorder = recorder;
    }

    <R> void read(Query<R> query, BiConsumer<R, Changes> answer) {
        var changes = new Changes(removedIds.clone());
        underWay.add(changes);
        recorder.read(query, mustSee, result -> {
            underWay.remove(changes);
            answer.accept(result, changes);
            queue.changed();
        });
    }

    /** A body never changes, and is stored no later than its entry. */
    void readBody(long id, Consumer<Query.Content> answer) {
        recorder.read(new Query.Body(id), mustSee, answer);
    }

    void changed(long key) {
        for (int i = 0; i < underWay.size(); i++) {
            underWay.get(i).keys.add(key);
        }
    }

    void entryAdded() {
        mustSee = recorder.position();
    }

    void entryRemoved(long id) {
        mustSee = Math.max(mustSee, removedAt[oldest]);
        removedIds[oldest] = id;
        removedAt[oldest] = recorder.position();
        oldest = (oldest + 1) % REMOVALS_REMEMBERED;
    }

    /** What one read may have missed. */
    static final class Changes {
        private final long[] removedBefore;
        private final Set<Long> keys = new HashSet<>();

        private Changes(long[] removedBefore) {
            this.removedBefore = removedBefore;
        }

        /** Whether the message with this key changed during the read. */
        boolean contains(long key) {
            return keys.contains(key);
        }

        boolean outdates(Entry entry) {
            return wasRemoved(entry) || contains(entry.key());
        }

        /** Whether the entry had gone before the read began. */
        boolean wasRemoved(Entry entry) {
            for (long id : removedBefore) {
                if (id == entry.id()) {
                    return true;
                }
            }
            return false;
        }
    }
}
