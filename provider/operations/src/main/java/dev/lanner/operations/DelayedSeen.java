package dev.lanner.operations;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.MessageView;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The delayed messages that a {@link Walk} has passed on. If they are many, it keeps those that are due first. */
final class DelayedSeen {
    private static final int KEPT_MAX = 50_000;

    private final long startedNanos = System.nanoTime();
    private final Set<Long> tags = new HashSet<>();
    private final Queue<Due> latestFirst =
            new PriorityQueue<>(Comparator.comparingLong(Due::atMillis).reversed());
    private long completeUntilMillis = Long.MAX_VALUE;

    private record Due(long atMillis, long tag) {}

    void note(WholeMessage message) {
        long wait = message.queued().millisToWait();
        if (wait == 0) {
            return;
        }
        long now = nowMillis();
        var due = new Due(now + Math.min(wait, Long.MAX_VALUE - now), tag(message));
        tags.add(due.tag());
        latestFirst.add(due);
        if (latestFirst.size() > KEPT_MAX) {
            Due dropped = latestFirst.remove();
            tags.remove(dropped.tag());
            completeUntilMillis = Math.min(completeUntilMillis, dropped.atMillis());
        }
    }

    boolean has(WholeMessage message) {
        return tags.contains(tag(message));
    }

    /** Whether it still knows each one that can be due by now. */
    boolean isComplete() {
        return nowMillis() < completeUntilMillis;
    }

    private static long tag(WholeMessage message) {
        return MessageView.of(message.bytes()).idTag();
    }

    private long nowMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos);
    }
}
