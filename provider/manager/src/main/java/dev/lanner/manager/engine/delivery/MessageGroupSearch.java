package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass along a view whose first message belongs to a message group ({@code JMSXGroupID}). A group's messages go to
 * the consumer that has one of them unsettled, or else to any, and never pass each other.
 */
final class MessageGroupSearch {
    /** How many waiting messages a later one may pass. It bounds the work of each turn. */
    private static final int PASSED_MAX = 2_048;

    private final Queue queue;
    private final SelectorGroup consumers;
    private final Supplier<@Nullable Consumer> nextToReadAhead;
    private final long now;
    private final Set<Long> passedGroups = new HashSet<>();
    private long lastPassedGroup;
    private long after;
    private int passed;
    private long nextRetryAt = Time.NEVER;
    private boolean isFinal;

    record Match(Message message, Consumer consumer) {}

    MessageGroupSearch(Queue queue, SelectorGroup consumers, Supplier<@Nullable Consumer> nextToReadAhead, long now) {
        this.queue = queue;
        this.consumers = consumers;
        this.nextToReadAhead = nextToReadAhead;
        this.now = now;
    }

    /** The next message that somebody can take. It must leave the view before the next call. */
    @Nullable
    Match next() {
        if (consumers.firstNeedy() == null && consumers.firstCredited() == null) {
            return null;
        }
        for (Message message : consumers.view.after(after)) {
            after = message.key();
            long group = message.group();
            if (group == 0 || (group != lastPassedGroup && !passedGroups.contains(group))) {
                if (message.isSuspect() && queue.awaitsClient()) {
                    return null;
                }
                Consumer consumer = message.dueAt() > now ? null : consumerFor(message);
                if (consumer != null) {
                    return new Match(message, consumer);
                } else if (!mayPass(message)) {
                    isFinal = true;
                    return null;
                }
                passedGroups.add(group);
            }
            lastPassedGroup = group;
            if (++passed >= PASSED_MAX) {
                isFinal = true;
                return null;
            }
        }
        isFinal = !consumers.view.mayGrow();
        if (!isFinal) {
            consumers.view.extend();
        }
        return null;
    }

    long nextRetryAt() {
        return nextRetryAt;
    }

    /** False while more may be found once the store or a returning client has answered. */
    boolean isFinal() {
        return isFinal;
    }

    /** An ordered queue waits for any retry. A message that is free for all has been wanted by nobody. */
    private boolean mayPass(Message message) {
        if (message.dueAt() > now) {
            nextRetryAt = Math.min(nextRetryAt, message.dueAt());
            return !queue.settings().ordered();
        }
        return !queue.messageGroups().isFreeFor(message);
    }

    private @Nullable Consumer consumerFor(Message message) {
        if (queue.messageGroups().isFreeFor(message)) {
            Consumer needy = consumers.firstNeedy();
            return needy != null || message.isSuspect() ? needy : nextToReadAhead.get();
        }
        if (!(queue.messageGroups().consumerOf(message) instanceof Consumer owner)) {
            return null;
        }
        if (!owner.isLive()) {
            // A session may close its consumer between the receives of one transaction.
            return consumers.needy.stream()
                    .filter(heir -> heir.sharesSessionWith(owner) && wants(heir, message))
                    .findFirst()
                    .orElse(null);
        }
        return owner.group() == consumers && wants(owner, message) ? owner : null;
    }

    private static boolean wants(Consumer consumer, Message message) {
        return !consumer.isCongested()
                && (consumer.need() != ConsumerOperation.Need.NONE || (consumer.hasCredit() && !message.isSuspect()));
    }
}
