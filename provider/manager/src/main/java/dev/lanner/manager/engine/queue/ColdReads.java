package dev.lanner.manager.engine.queue;

import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Reads of one queue's entries from the store. The engine carries on meanwhile, so each answer comes with the keys
 * that have changed since it was asked for, whose entries are out of date.
 */
final class ColdReads {
    private final Queue queue;
    private final Recorder recorder;
    private final List<Changes> underWay = new ArrayList<>();

    ColdReads(Queue queue, Recorder recorder) {
        this.queue = queue;
        this.recorder = recorder;
    }

    <R> void read(Query<R> query, BiConsumer<R, Changes> answer) {
        var changes = new Changes();
        underWay.add(changes);
        recorder.read(query, result -> {
            underWay.remove(changes);
            answer.accept(result, changes);
            queue.changed();
        });
    }

    void changed(long key) {
        for (int i = 0; i < underWay.size(); i++) {
            underWay.get(i).keys.add(key);
        }
    }

    /** The keys that changed during one read. */
    static final class Changes {
        private final Set<Long> keys = new HashSet<>();

        boolean contains(long key) {
            return keys.contains(key);
        }
    }
}
