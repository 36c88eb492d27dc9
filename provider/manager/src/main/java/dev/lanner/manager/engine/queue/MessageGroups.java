package dev.lanner.manager.engine.queue;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The message groups ({@code JMSXGroupID}) of one queue that are taken, because one of their messages is unsettled. */
public final class MessageGroups {
    private final Queue queue;
    private final Map<Long, Taken> taken = new HashMap<>();

    private static final class Taken {
        @Nullable
        Object consumer;

        int held;
        int inDoubt;
    }

    MessageGroups(Queue queue) {
        this.queue = queue;
    }

    public boolean isFreeFor(Message message) {
        return message.group == 0 || !taken.containsKey(message.group);
    }

    /** The only consumer that may have this message of a taken group. None may while a prepared branch has one. */
    public @Nullable Object consumerOf(Message message) {
        Taken group = taken.get(message.group);
        return group == null || group.inDoubt > 0 ? null : group.consumer;
    }

    public void enter(Message message, Object consumer) {
        if (message.group != 0) {
            Taken group = takenBy(message);
            group.consumer = consumer;
            group.held++;
        }
    }

    /** For a message that no consumer has. A group that is free stays closed to all until that one leaves. */
    void block(Message message) {
        if (message.group != 0) {
            takenBy(message).held++;
        }
    }

    void leave(Message message) {
        if (message.group != 0) {
            Taken group = takenBy(message);
            group.held--;
            freeIfEmpty(message, group);
        }
    }

    /** Counts a message that a prepared branch has received in, with sign 1, or out, with sign -1. */
    void countInDoubt(int sign, Message message) {
        if (message.group != 0) {
            Taken group = takenBy(message);
            group.inDoubt += sign;
            freeIfEmpty(message, group);
            queue.changed();
        }
    }

    private Taken takenBy(Message message) {
        return taken.computeIfAbsent(message.group, tag -> new Taken());
    }

    private void freeIfEmpty(Message message, Taken group) {
        if (group.held == 0 && group.inDoubt == 0) {
            taken.remove(message.group);
            queue.changed();
        }
    }
}
