package dev.lanner.manager.engine.queue;

import dev.lanner.core.wire.Passage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import java.util.Objects;

/** What happens to a message as it enters an outgoing queue, crosses a link and comes in on the other side. */
public final class Journeys {
    /** Transactions all wait at the usual priority, because their destination may be a queue that keeps commit order. */
    private static final int PRIORITY_OF_TRANSACTIONS = 4;

    private Journeys() {}

    /** Readies a message for an outgoing queue. */
    public static void depart(Message message, Use use, int hops, long reachBy, boolean traced) {
        message.transit = new Transit(use, hops, message.expiresAt, message.dueAt, traced, message.suspect);
        message.expiresAt = Math.min(message.expiresAt, reachBy);
        message.dueAt = 0;
        message.suspect = false;
        if (use == Use.SEND_IN_TRANSACTION || use == Use.SEND_SINGLE) {
            message.flags |= Message.TRANSACTIONAL;
            message.priority = PRIORITY_OF_TRANSACTIONS;
        }
    }

    public static Transit transitOf(Message message) {
        return Objects.requireNonNull(message.transit);
    }

    /** Empty if it was sent through this queue manager. */
    public static String originOf(Message message) {
        return message.origin;
    }

    public static long transactionOf(Message message) {
        return message.transaction;
    }

    public static Passage passageOf(Message message, String ownName, World world) {
        Transit transit = transitOf(message);
        long now = world.now();
        return new Passage(
                message.origin.isEmpty() ? ownName : message.origin,
                transit.hops() + 1,
                message.sender,
                message.reason,
                left(transit.receiveBy(), now),
                left(message.expiresAt, now),
                left(transit.deliverAt(), now),
                transit.flagged() || sentAt(message) < world.identity().renewedAt());
    }

    /** A prepared transaction has its number long before its messages have their keys. */
    private static long sentAt(Message message) {
        return transitOf(message).use() == Use.SEND_IN_TRANSACTION ? message.transaction : message.sequence();
    }

    public static boolean isLate(Message message, long now) {
        return message.expiresAt <= now;
    }

    /** The timers in a message's bytes count from a send long ago, so those that came with it replace them. */
    public static void arrive(Message message, Passage passage, Time time) {
        message.origin = passage.origin();
        message.expiresAt = time.after(passage.receiveMillis());
        message.dueAt = passage.delayMillis() == 0 ? 0 : time.after(passage.delayMillis());
        message.suspect = passage.flagged();
        message.reason = passage.reason();
        if (passage.reason() != Reason.NONE) {
            message.askForNothing();
        }
    }

    private static long left(long time, long now) {
        return time == Time.NEVER ? Time.NEVER : Math.max(0, time - now);
    }
}
