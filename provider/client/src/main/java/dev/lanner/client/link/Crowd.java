package dev.lanner.client.link;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Counts this JVM's busy connections, and stretches their short timers, so that together they wake only a few thousand
 * threads a second. At their usual pace, the timers of a thousand connections would take two cores.
 */
public final class Crowd {
    private static final int CONNECTIONS_PER_STEP = 24;
    private static final int STRETCH_MAX = 40;
    private static final AtomicInteger BUSY = new AtomicInteger();

    private Crowd() {}

    public static long stretched(long time) {
        return time * Math.min(STRETCH_MAX, 1 + BUSY.get() / CONNECTIONS_PER_STEP);
    }

    static void count(int change) {
        BUSY.addAndGet(change);
    }
}
