package dev.lanner.manager.driver;

import dev.lanner.manager.store.DrivenStorage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;

/**
 * Group commit. Whatever is appended during one flush goes into the next. While flushes are quick, the thread that needs
 * one makes it, because a hand-off would cost about as much. Slow ones go to a thread of their own.
 */
final class Flusher {
    private static final long QUICK_NANOS = 250_000;

    /** How long a record that nobody waits for may ride along with a flush that somebody does. */
    private static final long RIDE_NANOS = 2_000_000;

    private final DrivenStorage store;

    /** A round through a cluster may stall however quick the last ones were. */
    private final boolean isLocal;

    private final LongConsumer onDurable;
    private final ReentrantLock flushing = new ReentrantLock();
    private final AtomicLong appended = new AtomicLong();
    private final AtomicLong awaited = new AtomicLong();
    private final Runnable wakeThread;
    private volatile long durable;
    private volatile long written;

    /** A disk counts as slow until a few flushes have shown otherwise. */
    private volatile long typicalNanos = 4 * QUICK_NANOS;

    private volatile boolean threadAsleep;
    private long appendedAtLastStep;

    Flusher(DrivenStorage store, LongConsumer onDurable, Runnable wakeThread) {
        this.store = store;
        isLocal = store.replication() == null;
        this.onDurable = onDurable;
        this.wakeThread = wakeThread;
    }

    /** Sees to the records of a turn that has ended. The positions are the engine's. */
    void afterTurn(long appendedNow, long awaitedNow, long acknowledged) {
        appended.accumulateAndGet(appendedNow, Math::max);
        awaited.accumulateAndGet(awaitedNow, Math::max);
        if (awaitedNow > durable && typicalNanos < QUICK_NANOS && isLocal && flushing.tryLock()) {
            flushAndUnlock();
        }
        if (awaited.get() > durable || (threadAsleep && appendedNow > durable)) {
            wakeThread.run();
        }
        if (acknowledged > Math.max(written, durable)) {
            store.write();
            written = acknowledged;
        }
    }

    /** One step of the flushing thread. Returns how long it may sleep. */
    long step() {
        threadAsleep = false;
        long due = Math.max(awaited.get(), appendedAtLastStep);
        if (due > durable) {
            flushing.lock();
            if (due > durable) {
                flushAndUnlock();
            } else {
                flushing.unlock();
            }
        }
        if (awaited.get() > durable) {
            return 0;
        }
        boolean busy = appended.get() > appendedAtLastStep;
        threadAsleep = !busy;
        appendedAtLastStep = appended.get();
        return busy || appendedAtLastStep > durable ? RIDE_NANOS : Worker.UNTIL_WOKEN;
    }

    private void flushAndUnlock() {
        long position;
        try {
            long start = System.nanoTime();
            position = store.flush();
            // One stall must not count for much, or a busy processor would pass for a slow disk.
            long nanos = Math.min(System.nanoTime() - start, 4 * QUICK_NANOS);
            long before = typicalNanos;
            typicalNanos = before + (nanos - before) / 16;
            durable = position;
        } finally {
            flushing.unlock();
        }
        onDurable.accept(position);
    }
}
