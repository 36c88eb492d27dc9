package dev.lanner.jms;

import dev.lanner.client.link.Daemons;
import java.lang.System.Logger.Level;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs an application's callbacks in order, on a thread that exists only while it is needed. It keeps the JVM alive, so
 * that a program hears how its last sends ended.
 */
final class Callbacks {
    private static final System.Logger LOG = System.getLogger("dev.lanner.jms");
    private static final int WAITING_MAX = 8_192;
    private static final long IDLE_SECONDS = 1;

    private final String role;
    private final ThreadPoolExecutor executor;
    private int waiting;
    /** Callbacks that have a place, but have not been added yet. */
    private int expected;

    private volatile @Nullable Thread thread;

    Callbacks(String role) {
        this.role = role;
        executor = new ThreadPoolExecutor(
                1,
                1,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> Daemons.createUserThread(role, work));
        executor.allowCoreThreadTimeOut(true);
    }

    boolean isCurrentThread() {
        return thread == Thread.currentThread();
    }

    /** Drops it if there is no room. */
    synchronized void offer(Runnable callback) {
        if (waiting < WAITING_MAX) {
            add(callback);
        }
    }

    /** Holds up an application that is faster than its own callbacks. {@link #fulfil} must follow. */
    synchronized void expect() {
        Monitors.await(this, () -> thread, () -> waiting < WAITING_MAX);
        expected++;
    }

    /** Null if there is no callback after all. */
    synchronized void fulfil(@Nullable Runnable callback) {
        expected--;
        if (callback == null) {
            notifyAll();
        } else {
            add(callback);
        }
    }

    /** Waits for those that have been added. False if one of them is the caller, or waits for it. */
    synchronized boolean awaitAdded() {
        return Monitors.await(this, () -> thread, () -> waiting == 0);
    }

    /** Also waits for those that are expected. */
    synchronized void awaitAll() {
        Monitors.await(this, () -> thread, () -> waiting + expected == 0);
    }

    /** Has the thread end as soon as it is idle. */
    void retire() {
        executor.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
    }

    private void add(Runnable callback) {
        waiting++;
        executor.execute(() -> runInTurn(callback));
    }

    private void runInTurn(Runnable callback) {
        thread = Thread.currentThread();
        try {
            callback.run();
        } catch (RuntimeException failure) {
            LOG.log(Level.WARNING, "An application's callback failed on the " + role + " thread.", failure);
        } finally {
            synchronized (this) {
                waiting--;
                notifyAll();
            }
        }
    }
}
