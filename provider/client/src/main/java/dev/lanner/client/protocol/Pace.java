package dev.lanner.client.protocol;

import java.util.concurrent.TimeUnit;

/** Measures how fast an application gets through messages, and says how many it may therefore read ahead. */
final class Pace {
    static final int WINDOW_MAX = 2_048;

    private static final long WORK_AHEAD_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int WINDOW_FIRST = 4;
    private static final int GROWTH = 8;

    private int window;
    private boolean working;
    private long handedNanos;
    private long workNanos;
    private int messages;

    int window() {
        return window;
    }

    void handedOver(long nowNanos) {
        working = true;
        handedNanos = nowNanos;
    }

    /** Judges a whole window at a time, so that one pause, such as a commit, is spread over its messages. */
    void askedForMore(long nowNanos) {
        if (!working) {
            return;
        }
        working = false;
        workNanos += Math.max(1, nowNanos - handedNanos);
        messages++;
        if (messages >= window || workNanos >= WORK_AHEAD_NANOS) {
            long affordable = WORK_AHEAD_NANOS * messages / workNanos;
            int grown = Math.min(WINDOW_MAX, Math.max(WINDOW_FIRST, window * GROWTH));
            restartAt((int) Math.min(affordable, grown));
        }
    }

    void restartAt(int newWindow) {
        window = newWindow;
        workNanos = 0;
        messages = 0;
    }
}
