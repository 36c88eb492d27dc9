package dev.lanner.manager.engine.delivery;

import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * One delivery of a message that is not settled yet.
 *
 * @param number its place among its consumer's deliveries, or 0 if no application has seen the message
 */
public record Lease(Queue queue, Message message, long number, long deliveredAt) {
    boolean isUnseen() {
        return number == 0;
    }

    /** A message whose bytes have left memory cannot be tested. */
    boolean mayMatch(Selector selector) {
        return !message.hasHead() || message.matches(selector);
    }

    public boolean isOn(MessageRef ref) {
        return message.key() == ref.lookupId() && queue.id() == ref.queueId();
    }

    static @Nullable Lease findLast(Deque<Lease> leases, MessageRef ref) {
        for (Iterator<Lease> newestFirst = leases.descendingIterator(); newestFirst.hasNext(); ) {
            Lease lease = newestFirst.next();
            if (lease.isOn(ref)) {
                return lease;
            }
        }
        return null;
    }
}
