package dev.lanner.manager.offline;

import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.StoredQueue;
import dev.lanner.manager.store.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the messages of each queue. */
final class Tally {
    /** Stands for the queue of the messages in prepared XA branches. No queue can have this name. */
    static final String IN_DOUBT = ";in-doubt";

    private final Map<Long, String> names = new HashMap<>();
    private final Map<String, QueueCount> counts = new TreeMap<>();

    Tally(List<StoredQueue> queues) {
        names.put(InDoubt.SHELF, IN_DOUBT);
        queues.forEach(this::add);
    }

    void add(StoredQueue queue) {
        names.put(queue.shelf(), queue.name().toString());
        names.put(queue.shelf() + 1, queue.name().toString());
    }

    /** Null for an express message or a purged one, which the next start clears away. */
    @Nullable
    String queueOf(Entry entry) {
        return names.get(entry.shelf());
    }

    void count(Entry entry, boolean whole) {
        String queue = queueOf(entry);
        if (queue != null) {
            var one = whole ? new QueueCount(queue, 1, entry.bytes(), 0) : new QueueCount(queue, 0, 0, 1);
            counts.merge(queue, one, QueueCount::plus);
        }
    }

    /** In order of name, without the empty queues. */
    List<QueueCount> counts() {
        return List.copyOf(counts.values());
    }
}
