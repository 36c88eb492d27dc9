package dev.lanner.manager.engine.queue;

import dev.lanner.core.wire.QueueProperties;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Drops the oldest messages of a journal or a system queue, by age or by size. It leaves held ones alone. */
final class Retention {
    private static final int PAGE_ENTRIES = 1024;

    private final Queue queue;
    private final World world;
    private long noneArrivedBefore;
    private boolean reading;

    Retention(Queue queue, World world) {
        this.queue = queue;
        this.world = world;
    }

    void enforce() {
        if (!reading && queue.totals().messages() > 0 && isDue(noneArrivedBefore)) {
            reading = true;
            long startedAt = world.now();
            var query = new Query.Runs(queue.shelves().all(), Message.BANDS, PAGE_ENTRIES);
            queue.coldReads().read(query, (entries, changed) -> dropOldest(entries, changed, startedAt));
        }
    }

    private boolean isDue(long arrivedAt) {
        QueueProperties properties = queue.properties();
        return queue.totals().bytes() > properties.keepBytes() || world.now() - arrivedAt >= properties.keepMillis();
    }

    private void dropOldest(List<Entry> entries, ColdReads.Changes changed, long startedAt) {
        reading = false;
        List<Message> oldest = new ArrayList<>(queue.front().inMemoryOnly(0, Long.MAX_VALUE));
        long earliestLeft = startedAt;
        for (Entry entry : entries) {
            Message message = Message.stored(entry, null);
            if (changed.outdates(entry) || !queue.isAvailable(entry)) {
                earliestLeft = Math.min(earliestLeft, message.arrivedAt);
            } else {
                oldest.add(message);
            }
        }
        oldest.sort(Comparator.comparingLong(Message::sequence));
        int dropped = 0;
        while (dropped < Math.min(oldest.size(), PAGE_ENTRIES) && isDue(oldest.get(dropped).arrivedAt)) {
            queue.remove(oldest.get(dropped++));
        }
        boolean mayBeMore = dropped > 0 && (dropped == PAGE_ENTRIES || dropped == oldest.size());
        if (mayBeMore) {
            enforce();
        } else {
            noneArrivedBefore = oldest.isEmpty() ? earliestLeft : Math.min(earliestLeft, oldest.get(dropped).arrivedAt);
        }
    }
}
