package dev.lanner.manager.driver;

/**
 * Holds a slow flush back for the busy sessions that the last one answered. Otherwise they split into two groups that take
 * turns, and each waits for two flushes. While most of them fail to come back in time, it tries less and less often. Any
 * thread may call it.
 */
final class Gathering {
    private static final int SKIPS_MAX = 63;

    private int answered;
    private int missing;
    private boolean underWay;
    private long endsAtNanos;
    private int skipsLeft;
    private int skipsAfterFailure;

    /** A flush has answered so many busy sessions, and the next may wait for them so long. */
    synchronized void begin(int sessions, long nowNanos, long patienceNanos) {
        answered = sessions;
        missing = sessions;
        underWay = sessions > 0 && patienceNanos > 0 && skipsLeft == 0;
        skipsLeft = Math.max(0, skipsLeft - 1);
        endsAtNanos = nowNanos + patienceNanos;
    }

    synchronized void stillMissing(int sessions) {
        missing = sessions;
    }

    /** How much longer the next flush should wait, or 0. */
    synchronized long nanosLeft(long nowNanos) {
        if (underWay && (missing == 0 || nowNanos - endsAtNanos >= 0)) {
            underWay = false;
            if (2 * missing >= answered) {
                skipsLeft = skipsAfterFailure;
                skipsAfterFailure = Math.min(SKIPS_MAX, 2 * skipsAfterFailure + 1);
            } else if (answered > 1) { // A lone session that comes back has shared its flush with nobody.
                skipsAfterFailure = 0;
            }
        }
        return underWay ? endsAtNanos - nowNanos : 0;
    }
}
