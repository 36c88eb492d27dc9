package dev.lanner.manager.driver;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** A background thread that repeats one step, and sleeps between steps for as long as the step says. */
public final class Worker {
    public static final long UNTIL_WOKEN = Long.MAX_VALUE;

    /** For background work: on few cores, a thread with a request in hand should not wait for it. */
    public static final long AFTER_OTHERS = Long.MIN_VALUE;

    private final Thread thread;
    private final AtomicBoolean woken = new AtomicBoolean();
    private volatile boolean stopped;

    /** The step returns nanoseconds to sleep. It may be run sooner. */
    public Worker(String name, LongSupplier step) {
        thread = new Thread(null, () -> repeat(step), name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Worker.class.getClassLoader());
    }

    public void start() {
        thread.start();
    }

    public void wake() {
        if (!woken.get() && woken.compareAndSet(false, true)) {
            LockSupport.unpark(thread);
        }
    }

    /** Waits for the step under way, even if the caller is interrupted. */
    public void stop() {
        stopped = true;
        LockSupport.unpark(thread);
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The yield is a hint for latency. Nothing depends on it.
    private void repeat(LongSupplier step) {
        while (!stopped) {
            woken.set(false);
            long nanos = step.getAsLong();
            if (nanos == AFTER_OTHERS) {
                Thread.yield();
            } else if (nanos > 0 && !woken.get() && !stopped) { // A lock within the step may have used up the permit.
                LockSupport.parkNanos(nanos);
                Thread.interrupted(); // An interrupt that stayed set would turn every later sleep into a spin.
            }
        }
    }
}
