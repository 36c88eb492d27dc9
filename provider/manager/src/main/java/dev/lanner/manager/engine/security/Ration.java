package dev.lanner.manager.engine.security;

/** Lets so many lines a minute into a log, and counts the rest. */
public final class Ration {
    private static final long MINUTE_MILLIS = 60_000;

    private final int linesPerMinute;
    private long minuteStartedAt;
    private long asked;

    public Ration(int linesPerMinute) {
        this.linesPerMinute = linesPerMinute;
    }

    /** Negative if this line must be skipped; else how many were skipped since the last. */
    public long take(long nowMillis) {
        long skipped = 0;
        if (asked == 0 || nowMillis - minuteStartedAt > MINUTE_MILLIS) {
            minuteStartedAt = nowMillis;
            skipped = Math.max(0, asked - linesPerMinute);
            asked = 0;
        }
        return ++asked > linesPerMinute ? -1 : skipped;
    }
}
