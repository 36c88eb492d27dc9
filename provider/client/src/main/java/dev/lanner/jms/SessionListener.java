package dev.lanner.jms;

import jakarta.jms.MessageListener;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A server session's own listener, and the work that connection consumers have left for its {@code run}. */
final class SessionListener {
    private final Deque<Runnable> loads = new ArrayDeque<>();
    private volatile @Nullable MessageListener listener;
    private volatile @Nullable Thread runner;

    @Nullable
    MessageListener get() {
        return listener;
    }

    void set(@Nullable MessageListener value) {
        listener = value;
    }

    synchronized void load(Runnable work) {
        loads.add(work);
    }

    synchronized void unload(Runnable work) {
        loads.remove(work);
    }

    void run() {
        for (Runnable work = begin(); work != null; work = begin()) {
            try {
                work.run();
            } finally {
                end();
            }
        }
    }

    boolean isCurrentThread() {
        return runner == Thread.currentThread();
    }

    /** Waits for the work that is running now. False if that is the caller, or waits for it. */
    synchronized boolean awaitIdle() {
        return Monitors.await(this, () -> runner, () -> runner == null);
    }

    private synchronized @Nullable Runnable begin() {
        if (!awaitIdle()) {
            return null;
        }
        Runnable work = loads.poll();
        runner = work == null ? null : Thread.currentThread();
        return work;
    }

    private synchronized void end() {
        runner = null;
        notifyAll();
    }
}
