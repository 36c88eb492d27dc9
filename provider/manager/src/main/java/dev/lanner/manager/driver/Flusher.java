package dev.lanner.manager.driver;

import dev.lanner.manager.store.DrivenStorage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Group commit. Whatever is appended during one flush goes into the next. While flushes are quick, the thread that needs
 * one makes it, because a hand-off would cost about as much. Slow ones go to a thread of their own, and wait for a
 * {@link Gathering}.
 */
final class Flusher {
    private static final long QUICK_NANOS = 250_000;

    /** How long a record that nobody waits for may ride along with a flush that somebody does. */
    private static final long RIDE_NANOS = 2_000_000;

    /** A gathering gets as long as a flush takes, beyond which taking turns is quicker, but no more than this. */
    private static final long PATIENCE_NANOS_MAX = 10_000_000;

    private final DrivenStorage store;
    private final LongSupplier clock;

    /** A round through a cluster may stall however quick the last ones were. */
    private final boolean isLocal;

    private final LongConsumer onDurable;
    private final ReentrantLock flushing = new ReentrantLock();
    private final AtomicLong appended = new AtomicLong();
    private final AtomicLong awaited = new AtomicLong();
    private final Gathering gathering = new Gathering();
    private final Runnable wakeThread;
    private volatile long durable;
    private volatile long written;

    /** A disk counts as slow until a few flushes have shown otherwise. */
    private volatile long typicalNanos = 4 * QUICK_NANOS;

    private volatile long patienceNanos;
    private volatile boolean threadAsleep;
    private volatile boolean threadGathers;
    private long lastFlushNanos;

    /** The records up to here are flushed at {@link #rideEndsAt}, if no flush has taken them along by then. */
    private long riding;

    private long rideEndsAt;

    /** The clock gives nanoseconds. */
    Flusher(DrivenStorage store, LongSupplier clock, LongConsumer onDurable, Runnable wakeThread) {
        this.store = store;
        this.clock = clock;
        rideEndsAt = clock.getAsLong();
        isLocal = store.replication() == null;
        this.onDurable = onDurable;
        this.wakeThread = wakeThread;
    }

    /** The engine has passed on what a flush made durable. Needs the engine's lock, as does {@link #expect}. */
    void answered(int busySessions) {
        gathering.begin(busySessions, clock.getAsLong(), patienceNanos);
    }

    void expect(int busySessions) {
        gathering.stillMissing(busySessions);
    }

    /** Has everything flushed without a ride, because senders wait for the index, which follows only what is flushed. */
    void hurry() {
        awaited.accumulateAndGet(appended.get(), Math::max);
        wakeThread.run();
    }

    /** Sees to the records of a turn that has ended. The positions are the engine's. */
    void afterTurn(long appendedNow, long awaitedNow, long acknowledged) {
        appended.accumulateAndGet(appendedNow, Math::max);
        awaited.accumulateAndGet(awaitedNow, Math::max);
        if (awaitedNow > durable && isQuick() && flushing.tryLock()) {
            flushAndUnlock();
        }
        if (threadHasWork(appendedNow)) {
            wakeThread.run();
        }
        if (acknowledged > Math.max(written, durable)) {
            store.write();
            written = acknowledged;
        }
    }

    private boolean threadHasWork(long appendedNow) {
        return threadGathers
                ? gathering.nanosLeft(clock.getAsLong()) == 0
                : awaited.get() > durable || (threadAsleep && appendedNow > durable);
    }

    /** One step of the flushing thread. Returns how long it may sleep. */
    long step() {
        threadAsleep = false;
        threadGathers = true;
        long gatherNanos = gathering.nanosLeft(clock.getAsLong());
        if (gatherNanos > 0) {
            return gatherNanos;
        }
        threadGathers = false;
        boolean rideEnds = clock.getAsLong() - rideEndsAt >= 0;
        long due = Math.max(awaited.get(), rideEnds ? riding : 0);
        if (due > durable) {
            flushing.lock();
            if (due > durable) {
                flushAndUnlock();
            } else {
                flushing.unlock();
            }
        }
        long nanos = rideEnds ? startRide() : rideEndsAt - clock.getAsLong();
        return awaited.get() > durable ? 0 : nanos;
    }

    private long startRide() {
        boolean busy = appended.get() > riding;
        threadAsleep = !busy;
        riding = appended.get();
        rideEndsAt = clock.getAsLong() + RIDE_NANOS;
        return busy || riding > durable ? RIDE_NANOS : Worker.UNTIL_WOKEN;
    }

    private boolean isQuick() {
        return isLocal && typicalNanos < QUICK_NANOS;
    }

    private void flushAndUnlock() {
        long position;
        try {
            long start = clock.getAsLong();
            position = store.flush();
            measured(clock.getAsLong() - start);
            durable = position;
        } finally {
            flushing.unlock();
        }
        onDurable.accept(position);
    }

    /** One stall must not count for much, or a busy processor would pass for a slow disk. */
    private void measured(long nanos) {
        long before = typicalNanos;
        typicalNanos = before + (Math.min(nanos, 4 * QUICK_NANOS) - before) / 16;
        patienceNanos = isQuick() ? 0 : Math.min(PATIENCE_NANOS_MAX, Math.min(nanos, lastFlushNanos));
        lastFlushNanos = nanos;
    }
}
