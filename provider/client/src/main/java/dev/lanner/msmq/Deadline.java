package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import java.time.Duration;

/** The end of a wait that takes several steps. */
record Deadline(long atNanos) {
    /** Over seventy years, and small enough to add to the clock. */
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE / 4);

    static Deadline after(Duration timeout) {
        return new Deadline(System.nanoTime() + checked(timeout).toNanos());
    }

    static Duration checked(Duration timeout) {
        if (required(timeout, "timeout").isNegative()) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.INVALID_PARAMETER,
                    "A timeout cannot be negative, but was %s. Use zero not to wait, or INFINITE_TIMEOUT."
                            .formatted(timeout));
        }
        return timeout.compareTo(LONGEST) > 0 ? LONGEST : timeout;
    }

    Duration left() {
        return Duration.ofNanos(Math.max(0, atNanos - System.nanoTime()));
    }
}
