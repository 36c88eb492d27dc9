package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;

/**
 * How a queue treats a message whose delivery fails.
 *
 * @param maxAttempts failed deliveries after which a message moves to {@code ;poison}, or 0 for never
 * @param immediateRetries how many retries follow at once
 * @param retryDelayMillis the wait before the next retry after those; it doubles each time
 * @param retryDelayMaxMillis where the doubling stops
 * @param ordered whether later messages wait behind one that waits for a retry
 */
public record QueueSettings(
        int maxAttempts, int immediateRetries, long retryDelayMillis, long retryDelayMaxMillis, boolean ordered) {
    private static final long DELAY_MILLIS_LIMIT = 365L * 24 * 60 * 60 * 1000;

    public static final QueueSettings DEFAULT = new QueueSettings(18, 5, 1_000, 30 * 60_000, false);

    /** An ordered queue skips a message only if it is given an attempt limit. */
    public static final QueueSettings ORDERED = new QueueSettings(0, 5, 1_000, 30 * 60_000, true);

    public QueueSettings {
        requireWithin("The attempt limit", maxAttempts, 0, Integer.MAX_VALUE);
        requireWithin("The number of immediate retries", immediateRetries, 0, Integer.MAX_VALUE);
        requireWithin("The retry delay in milliseconds", retryDelayMillis, 0, DELAY_MILLIS_LIMIT);
        requireWithin(
                "The longest retry delay in milliseconds", retryDelayMaxMillis, retryDelayMillis, DELAY_MILLIS_LIMIT);
    }

    public QueueSettings withMaxAttempts(int attempts) {
        return new QueueSettings(attempts, immediateRetries, retryDelayMillis, retryDelayMaxMillis, ordered);
    }

    public static QueueSettings read(Decoder in) {
        return new QueueSettings(in.count(), in.count(), in.number(), in.number(), in.bool());
    }

    public void write(Encoder out) {
        out.number(maxAttempts)
                .number(immediateRetries)
                .number(retryDelayMillis)
                .number(retryDelayMaxMillis)
                .bool(ordered);
    }

    private static void requireWithin(String what, long value, long least, long most) {
        if (value < least || value > most) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s must be from %d to %d, but was %d.".formatted(what, least, most, value));
        }
    }
}
