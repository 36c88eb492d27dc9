package dev.lanner.client;

import dev.lanner.client.protocol.Lease;
import dev.lanner.client.protocol.Subscription;

/** A message that a consumer has handed over. One of the three methods must end it before the consumer's next. */
public final class Received {
    private final ClientConsumer consumer;
    private final Lease lease;
    private final WholeMessage message;

    Received(ClientConsumer consumer, Lease lease, byte[] whole) {
        this.consumer = consumer;
        this.lease = lease;
        this.message = new WholeMessage(lease.message(), whole);
    }

    public WholeMessage message() {
        return message;
    }

    /** Acknowledges it, unless the session does that by a commit. */
    public void finish() {
        consumer.release(subscription -> subscription.finish(lease));
    }

    /** Has it delivered again, at the cost of an attempt, unless the session leaves that to a rollback. */
    public void fail() {
        consumer.release(Subscription::fail);
    }

    /** Has it delivered again as if for the first time, unless the session acknowledges by a commit. */
    public void putBack() {
        consumer.release(subscription -> subscription.putBack(lease));
    }
}
