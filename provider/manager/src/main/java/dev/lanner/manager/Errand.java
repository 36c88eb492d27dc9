package dev.lanner.manager;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** Puts a bound on work with a disk, whose calls have no timeout and cannot be interrupted. */
final class Errand {
    private Errand() {}

    /** Runs the work on a daemon thread, and throws what it throws. An interrupt does not end the wait, and stays set. */
    static boolean finishesWithin(Duration patience, String threadName, Runnable work) {
        var failure = new AtomicReference<RuntimeException>();
        Runnable guarded = () -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                failure.set(e);
            }
        };
        var thread = new Thread(null, guarded, threadName, 0, false);
        thread.setDaemon(true);
        thread.start();
        long deadline = System.nanoTime() + patience.toNanos();
        boolean interrupted = false;
        while (thread.isAlive() && deadline - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        boolean finished = !thread.isAlive();
        RuntimeException thrown = failure.get();
        if (thrown != null) {
            throw thrown;
        }
        return finished;
    }
}
