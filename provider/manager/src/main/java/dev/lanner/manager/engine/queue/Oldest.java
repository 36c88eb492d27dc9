package dev.lanner.manager.engine.queue;

import dev.lanner.core.wire.Traffic;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.List;
import java.util.stream.Stream;

/**
 * Follows the oldest of a queue's ready and held messages. Priority can leave it deep in the store, so once it has gone,
 * the next is looked for at the next housekeeping. Until then the answer comes from what is in memory.
 */
final class Oldest {
    private final Queue queue;
    private final Queues queues;
    private long key;
    private long arrivedAt = Time.NEVER;
    private boolean known = true;
    private boolean reading;

    Oldest(Queue queue, Queues queues) {
        this.queue = queue;
        this.queues = queues;
    }

    long ageMillis(long now) {
        long since = known && !reading
                ? arrivedAt
                : inMemory().mapToLong(message -> message.arrivedAt).min().orElse(Time.NEVER);
        return since == Time.NEVER ? Traffic.NO_AGE : Math.max(0, now - since);
    }

    void consider(Message message) {
        if (message.arrivedAt < arrivedAt) {
            key = message.key;
            arrivedAt = message.arrivedAt;
        }
    }

    /** Comes after the queue's counts have been lowered. */
    void left(Message message) {
        Totals totals = queue.totals();
        if (totals.messages() == totals.waiting() + totals.inDoubt()) {
            clear();
        } else if (message.key == key) {
            forget();
        }
    }

    void clear() {
        key = 0;
        arrivedAt = Time.NEVER;
        known = true;
    }

    void forget() {
        if (known) {
            known = false;
            queues.oldestForgotten(this);
        }
    }

    /** Returns false if it has to be asked again. */
    boolean refresh() {
        if (!known && !reading) {
            clear();
            reading = true;
            inMemory().forEach(this::consider);
            queue.coldReads().read(new Query.Runs(queue.shelves().ready(), Message.BANDS, 1), this::finishReading);
        }
        return known;
    }

    private void finishReading(List<Entry> firsts, ColdReads.Changes changed) {
        reading = false;
        for (Entry entry : firsts) {
            Message message = Message.stored(entry, null);
            if (message.arrivedAt < arrivedAt && queue.owns(message)) {
                consider(message);
                if (changed.outdates(entry)) {
                    forget();
                }
            }
        }
    }

    /** Within a priority, messages are in order of arrival. */
    private Stream<Message> inMemory() {
        return Stream.concat(
                queue.held(),
                Message.BANDS.stream()
                        .flatMap(band -> Stream.ofNullable(queue.front().firstCachedFrom(band))));
    }
}
