package dev.lanner.manager.engine.security;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.queue.Queue;

/**
 * What an access list is on: a queue with its subqueues and its journal, a pattern, or the machine.
 *
 * @param queueId 0 unless it is a queue
 * @param text empty for a queue
 */
record Target(long queueId, String text) {
    static final Target MACHINE = new Target(0, Grant.MACHINE);

    static Target of(Queue queue) {
        return queue.name().isSystem()
                ? MACHINE
                : new Target(queue.family().main().id(), "");
    }

    /** The name of a queue on another queue manager is a pattern too, since there is no queue here to hold its list. */
    boolean isPattern() {
        return queueId == 0 && !equals(MACHINE);
    }

    /**
     * Whether this pattern covers the name. One for queues, such as {@code top*}, does not reach into {@code topic:}.
     * Taking each piece at its first place is enough, so nothing backtracks.
     */
    boolean covers(String name) {
        int star = text.indexOf('*');
        if (star < 0) {
            return name.equals(text);
        } else if (!name.regionMatches(0, text, 0, star) || (star > 0 && star < QueueName.kindLength(name))) {
            return false;
        } else if (star > 0 && name.indexOf('\\') >= 0 && text.indexOf('\\') < 0) {
            return false; // It is about queues, so it does not match the host before one.
        }
        int at = star;
        for (int next = text.indexOf('*', star + 1); next >= 0; star = next, next = text.indexOf('*', star + 1)) {
            String piece = text.substring(star + 1, next);
            int found = name.indexOf(piece, at);
            if (found < 0) {
                return false;
            }
            at = found + piece.length();
        }
        String tail = text.substring(star + 1);
        return name.length() - tail.length() >= at && name.endsWith(tail);
    }

    /** The rights that mean something here. */
    int possibleRights() {
        return Right.bitsOf(Grant.possibleOn(text));
    }
}
