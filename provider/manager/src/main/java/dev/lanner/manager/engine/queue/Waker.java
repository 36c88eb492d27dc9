package dev.lanner.manager.engine.queue;

import static dev.lanner.manager.engine.base.Time.NEVER;

import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import org.jspecify.annotations.Nullable;

/** Expires a queue's messages and ends their delays, wherever they are in the queue and with no consumer attached. */
final class Waker {
    private static final int PAGE_ENTRIES = 2048;

    /** Passes are at least this far apart, so that a stream of timers is handled in batches. */
    private static final long PAUSE_MILLIS = 10;

    private final Queue queue;
    private final Fates fates;
    private final World world;
    private final Time.Alarm alarm;

    /** No message needs attention before this, apart from those that the pass under way will report. */
    private long next = NEVER;

    private long doneThrough;
    private boolean passing;

    Waker(Queue queue, Fates fates, World world) {
        this.queue = queue;
        this.fates = fates;
        this.world = world;
        alarm = world.time().alarm(this::startPass);
    }

    void wakeBy(long time) {
        if (time < next) {
            next = time;
            if (!passing) {
                alarm.ringBy(Math.max(next, doneThrough + PAUSE_MILLIS));
            }
        }
    }

    boolean isDoneThrough(long time) {
        return doneThrough >= time || (!passing && next > time);
    }

    /** Expires now whatever would expire later. */
    void expireEarly() {
        if (!passing && next != NEVER) {
            alarm.cancel();
            pass(NEVER - 1);
        }
    }

    void stop() {
        alarm.cancel();
    }

    private void startPass() {
        pass(world.now());
    }

    private void pass(long until) {
        passing = true;
        next = NEVER;
        long startedAt = world.now();
        for (Message message : queue.front().inMemoryOnly(0, Long.MAX_VALUE)) {
            if (message.hasExpired(until)) {
                fates.expire(queue, message);
            } else {
                wakeBy(message.expiry());
            }
        }
        var query = new Query.Waking(queue.shelves().all(), until, PAGE_ENTRIES);
        queue.coldReads().read(query, (woken, changed) -> finishPass(startedAt, until, woken, changed));
    }

    private void finishPass(long startedAt, long until, Query.Woken woken, ColdReads.Changes changed) {
        for (Query.Found found : woken.found()) {
            Entry entry = found.entry();
            if (changed.outdates(entry)) {
                wakeBy(entry.wakeAt());
            } else if (queue.shelves().contains(entry.shelf())) {
                wake(entry, found.head().bytes(), until);
            }
        }
        wakeBy(woken.next());
        passing = false;
        if (woken.next() > startedAt) {
            doneThrough = startedAt;
        }
        if (queue.isDeleted()) {
            return;
        }
        if (woken.next() <= until && until > startedAt) {
            expireEarly();
        } else {
            alarm.ringBy(Math.max(next, doneThrough + PAUSE_MILLIS));
        }
    }

    private void wake(Entry entry, byte @Nullable [] head, long until) {
        Message held = queue.heldMessage(entry.key());
        Message message = Message.stored(entry, head);
        if (held != null) {
            queue.snooze(held); // It is consumed as usual, or expires when it is released.
        } else if (message.transit != null && queue.marks().flags(entry.key())) {
            fates.unanswered(queue, message);
        } else if (message.hasExpired(until)) {
            fates.expire(queue, message);
        } else if (message.dueAt <= world.now()) {
            fates.endDelay(queue, message);
        } else {
            wakeBy(entry.wakeAt());
        }
    }
}
