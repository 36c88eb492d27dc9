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

    synchronized boolean isFull() {
        return waiting >= WAITING_MAX;
    }

    /** After {@link #close}, the caller runs it. */
    void add(Runnable callback) {
        synchronized (this) {
            if (!executor.isShutdown()) {
                waiting++;
                executor.execute(() -> runInTurn(callback));
                return;
            }
        }
        callback.run();
    }

    /** Holds up an application that is faster than its own callbacks. */
    void awaitRoom() {
        awaitFewerThan(WAITING_MAX);
    }

    void awaitAll() {
        awaitFewerThan(1);
    }

    synchronized void close() {
        executor.shutdown();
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

    private synchronized void awaitFewerThan(int count) {
        Monitors.await(this, () -> waiting < count || isCurrentThread());
    }
}
