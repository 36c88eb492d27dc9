package dev.lanner.manager.engine.delivery;

import dev.lanner.manager.engine.queue.Message;
import java.util.LinkedHashSet;
import java.util.Set;

/** The consumers of one queue that have messages which no application has seen yet, and the reasons to take those back. */
final class ReadAhead {
    private final Set<Consumer> consumers = new LinkedHashSet<>();
    private int lowestPriority = Integer.MAX_VALUE;

    void delivered(Consumer consumer, Message message) {
        consumers.add(consumer);
        lowestPriority = Math.min(lowestPriority, message.priority());
    }

    void usedUp(Consumer consumer) {
        consumers.remove(consumer);
    }

    boolean isEmpty() {
        return consumers.isEmpty();
    }

    Set<Consumer> consumers() {
        return consumers;
    }

    void recallAll() {
        consumers.forEach(Consumer::recall);
    }

    /** Recalls what the group could use, if it was delivered by this time. Returns whether there is any. */
    boolean recallFor(SelectorGroup group, long deliveredBy) {
        boolean any = false;
        for (Consumer other : consumers) {
            if (other.readAhead()
                    .takeWhile(lease -> lease.deliveredAt() <= deliveredBy)
                    .anyMatch(lease -> other.group() == group || lease.mayMatch(group.view.selector()))) {
                other.recall();
                any = true;
            }
        }
        return any;
    }

    /** Recalls what would otherwise be received before this message, which is more urgent. */
    void makeWayFor(Message message, SelectorGroup group) {
        if (message.priority() > lowestPriority) {
            for (Consumer consumer : consumers) {
                if (consumer.group() == group && consumer.lastPriority() < message.priority()) {
                    consumer.recall();
                }
            }
        }
    }
}
