package dev.lanner.client.link;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** The threads that are parked on a connection, and what each waits for. Guarded by the exchange's lock. */
final class Waiters {
    private final ReentrantLock lock;
    private final List<Waiter> parked = new ArrayList<>();

    Waiters(ReentrantLock lock) {
        this.lock = lock;
    }

    /** Releases the lock until woken, interrupted or out of time. */
    void park(BooleanSupplier ready, boolean willRead, long nanos) {
        Waiter waiter = new Waiter(ready, willRead);
        parked.add(waiter);
        lock.unlock();
        LockSupport.parkNanos(this, nanos);
        lock.lock();
        parked.remove(waiter);
    }

    /** Wakes those whose wait is over. */
    void wakeReady() {
        for (Waiter waiter : parked) {
            waiter.wakeIfReady();
        }
    }

    /** The same, but only among those that wait for other threads rather than for the queue manager. */
    void wakeThreadWaiters() {
        for (Waiter waiter : parked) {
            if (!waiter.willRead) {
                waiter.wakeIfReady();
            }
        }
    }

    boolean hasWokenReader() {
        return parked.stream().anyMatch(waiter -> waiter.willRead && waiter.woken);
    }

    void wakeAll() {
        parked.forEach(Waiter::wake);
    }

    /** Sees to it that a thread that will read is on its way, if any is parked. The latest is likeliest to be busy. */
    void wakeReader() {
        Waiter heir = null;
        for (Waiter waiter : parked) {
            if (waiter.willRead) {
                if (waiter.woken) {
                    return;
                }
                heir = waiter;
            }
        }
        if (heir != null) {
            heir.wake();
        }
    }

    private static final class Waiter {
        final Thread thread = Thread.currentThread();
        final BooleanSupplier ready;
        final boolean willRead;
        boolean woken;

        Waiter(BooleanSupplier ready, boolean willRead) {
            this.ready = ready;
            this.willRead = willRead;
        }

        void wakeIfReady() {
            if (!woken && ready.getAsBoolean()) {
                wake();
            }
        }

        void wake() {
            woken = true;
            LockSupport.unpark(thread);
        }
    }
}
