package dev.lanner.client.link;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who waits for whose listener to return. A close, a stop and a commit all wait for the application's code, which may
 * itself be making one of them, on any connection. The thread that would complete a circle does not wait.
 */
public final class WaitGraph {
    /** Guarded by itself. A thread that is listed wrote its state before it took this lock, so that can be read. */
    private static final Map<Thread, Supplier<@Nullable Thread>> AWAITED = new HashMap<>();

    private WaitGraph() {}

    /**
     * Runs the wait, or returns false if it could never end.
     *
     * @param awaited gives the thread that is waited for at the moment, and takes no lock
     */
    public static boolean await(Supplier<@Nullable Thread> awaited, Runnable wait) {
        Thread current = Thread.currentThread();
        synchronized (AWAITED) {
            if (leadsTo(current, awaited)) {
                return false;
            }
            AWAITED.put(current, awaited);
        }
        try {
            wait.run();
            return true;
        } finally {
            synchronized (AWAITED) {
                AWAITED.remove(current);
            }
        }
    }

    private static boolean leadsTo(Thread goal, Supplier<@Nullable Thread> first) {
        Supplier<@Nullable Thread> awaited = first;
        for (int steps = AWAITED.size(); steps >= 0 && awaited != null; steps--) {
            Thread next = awaited.get();
            if (next == goal) {
                return true;
            }
            awaited = AWAITED.get(next);
        }
        return false;
    }
}
