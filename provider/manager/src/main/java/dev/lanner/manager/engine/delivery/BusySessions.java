package dev.lanner.manager.engine.delivery;

/** Counts the sessions that come straight back after each flush, so that a slow flush can wait for them. */
final class BusySessions {
    private long flushes;
    private int expectedBack;

    /** How many of the busy sessions that the last flush answered have yet to wait for another. */
    int expectedBack() {
        return expectedBack;
    }

    void flushEnded() {
        flushes++;
        expectedBack = 0;
    }

    /** What one session did lately. */
    final class Habit {
        private long answeredByFlush = -1;

        /** Whether it last began to wait before another flush had ended since its answer. */
        private boolean busy;

        void beginsToWait() {
            boolean prompt = answeredByFlush == flushes;
            expectedBack -= prompt && busy ? 1 : 0;
            busy = prompt;
        }

        void answered() {
            answeredByFlush = flushes;
            expectedBack += busy ? 1 : 0;
        }
    }
}
