package dev.lanner.client.link;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One of a connection's background jobs. It borrows its thread, because starting two would cost a program that connects
 * for each message more than its round trips do.
 */
final class Daemon {
    private static final long IDLE_MILLIS = 200;
    private static final Executor THREADS = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_MILLIS,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            work -> Daemons.create("idle", work));

    private final String name;
    private final Runnable job;
    private volatile @Nullable Thread thread;

    /** The job must look at its state before it first parks, because a wake before it runs is lost. */
    Daemon(String role, Runnable job) {
        this.name = "lanner-" + role;
        this.job = job;
    }

    void start() {
        THREADS.execute(() -> {
            Thread.currentThread().setName(name);
            thread = Thread.currentThread();
            try {
                job.run();
            } finally {
                thread = null;
            }
        });
    }

    void wake() {
        Thread running = thread;
        if (running != Thread.currentThread()) {
            LockSupport.unpark(running);
        }
    }
}
