package dev.lanner.client.protocol;

import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.QueuedMessage;
import java.util.concurrent.TimeUnit;

/** A delivery that has reached the client. Leases are compared by identity, because numbers are used again. */
public final class Lease {
    private final long number;
    private final QueuedMessage message;
    private final long arrivedNanos;

    Lease(long number, QueuedMessage message, long arrivedNanos) {
        this.number = number;
        this.message = message;
        this.arrivedNanos = arrivedNanos;
    }

    public QueuedMessage message() {
        return message;
    }

    long number() {
        return number;
    }

    int bytes() {
        return message.head().length;
    }

    boolean express() {
        return !MessageView.of(message.head()).persistent();
    }

    boolean expiredAt(long nowNanos) {
        return message.millisLeft() > 0
                && TimeUnit.NANOSECONDS.toMillis(nowNanos - arrivedNanos) >= message.millisLeft();
    }
}
