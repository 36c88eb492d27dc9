package dev.lanner.manager.engine.queue;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The message groups ({@code JMSXGroupID}) of one queue that are taken, because one of their messages is unsettled. */
public final class Lanes {
    private final Queue queue;
    private final Map<Long, Lane> taken = new HashMap<>();

    private static final class Lane {
        @Nullable
        Object consumer;

        int held;
        int inDoubt;
    }

    Lanes(Queue queue) {
        this.queue = queue;
    }

    public boolean isFreeFor(Message message) {
        return message.group == 0 || !taken.containsKey(message.group);
    }

    /** The only consumer that may have this message of a taken group. None may while a prepared branch has one. */
    public @Nullable Object consumerOf(Message message) {
        Lane lane = taken.get(message.group);
        return lane == null || lane.inDoubt > 0 ? null : lane.consumer;
    }

    public void enter(Message message, Object consumer) {
        if (message.group != 0) {
            Lane lane = laneOf(message);
            lane.consumer = consumer;
            lane.held++;
        }
    }

    /** For a message that no consumer has. A group that is free stays closed to all until that one leaves. */
    void block(Message message) {
        if (message.group != 0) {
            laneOf(message).held++;
        }
    }

    void leave(Message message) {
        if (message.group != 0) {
            Lane lane = laneOf(message);
            lane.held--;
            freeIfEmpty(message, lane);
        }
    }

    /** Counts a message that a prepared branch has received in, with sign 1, or out, with sign -1. */
    void countInDoubt(int sign, Message message) {
        if (message.group != 0) {
            Lane lane = laneOf(message);
            lane.inDoubt += sign;
            freeIfEmpty(message, lane);
            queue.changed();
        }
    }

    private Lane laneOf(Message message) {
        return taken.computeIfAbsent(message.group, group -> new Lane());
    }

    private void freeIfEmpty(Message message, Lane lane) {
        if (lane.held == 0 && lane.inDoubt == 0) {
            taken.remove(message.group);
            queue.changed();
        }
    }
}
