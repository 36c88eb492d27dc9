package dev.lanner.manager.engine.queue;

import dev.lanner.core.selector.Selector;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An operator's way to a queue's messages, whatever their state: ready, waiting for their time, or held. */
public final class Inventory {
    /** The most in one page of any listing. */
    public static final int PAGE_ENTRIES = 512;

    public static final int PAGE_BYTES = 1024 * 1024;

    private final Queue queue;
    private final World world;

    public Inventory(Queue queue, World world) {
        this.queue = queue;
        this.world = world;
    }

    /** Passes on the next matches after this key, in key order. It passes none only at the end. */
    public void list(Selector selector, long after, BooleanSupplier isWanted, Consumer<List<Message>> reader) {
        boolean byKey = Scans.onlyKeyOf(selector) != 0;
        Query.Scan query = Scans.of(queue, queue.shelves().all(), selector, after, PAGE_ENTRIES, PAGE_BYTES);
        // Taken first, because one that is stored during the scan would be found in neither place afterwards.
        List<Message> unstored = unstoredAfter(after, selector);
        queue.coldReads().read(query, (page, changed) -> {
            long reached = byKey ? Long.MAX_VALUE : page.reached();
            if (unstored.size() == PAGE_ENTRIES) {
                reached = Math.min(reached, unstored.get(PAGE_ENTRIES - 1).key);
            }
            NavigableMap<Long, Message> found = new TreeMap<>();
            unstored.forEach(message -> found.put(message.key, message));
            for (Query.Found each : page.found()) {
                Message message = Scans.messageOf(each, queue, selector);
                if (message != null && !changed.wasRemoved(each.entry())) {
                    found.put(message.key, message);
                }
            }
            List<Message> matches = found.headMap(reached, true).values().stream()
                    .filter(message -> message.hasHead() && queue.owns(message) && !message.hasExpired(world.now()))
                    .toList();
            if (matches.isEmpty() && reached != Long.MAX_VALUE && isWanted.getAsBoolean()) {
                list(selector, reached, isWanted, reader);
            } else {
                reader.accept(matches);
            }
        });
    }

    /**
     * Holds each of these messages that is there and that nobody holds, and gives it to the taker at once.
     *
     * @param isWanted false if the taker has gone by the time that the store answers
     */
    public void seize(List<Long> keys, BooleanSupplier isWanted, Consumer<Message> taker, Runnable whenDone) {
        List<Long> stored = new ArrayList<>();
        for (long key : new TreeSet<>(keys)) {
            Message cached = queue.front().cached(key);
            if (cached == null) {
                stored.add(key);
            } else {
                take(cached, taker);
            }
        }
        queue.coldReads().read(new Query.Find(queue.shelves().all(), stored), (entries, changed) -> {
            for (Entry entry : entries) {
                if (isWanted.getAsBoolean() && !changed.outdates(entry) && queue.isAvailable(entry)) {
                    take(queue.marks().load(entry, null), taker);
                }
            }
            whenDone.run();
        });
    }

    /** A client that is expected back may yet report a flagged message as acknowledged. */
    private void take(Message message, Consumer<Message> taker) {
        if (!message.hasExpired(world.now()) && !(message.suspect && queue.awaitsClient())) {
            queue.seize(message);
            taker.accept(message);
        }
    }

    private List<Message> unstoredAfter(long after, Selector selector) {
        if (!queue.totals().hasExpress() || after == Long.MAX_VALUE) {
            return List.of();
        }
        Predicate<Message> wanted = message -> message.key > after && !message.hasEntry() && message.matches(selector);
        return Stream.concat(
                        queue.front().cachedFrom(after).filter(wanted).limit(PAGE_ENTRIES),
                        queue.held().filter(wanted))
                .sorted(Comparator.comparingLong(Message::key))
                .limit(PAGE_ENTRIES)
                .toList();
    }
}
