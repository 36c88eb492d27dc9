package dev.lanner.client;

import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.Membership;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session's open consumers. Needs the lock. */
final class Consumers {
    final Listeners listeners;

    private final Caller caller;
    private final Set<ClientConsumer> open = new LinkedHashSet<>();

    Consumers(Caller caller) {
        this.caller = caller;
        this.listeners = new Listeners(caller);
    }

    ClientConsumer add(QueueName queue, String selector, Access access, @Nullable Membership membership) {
        caller.checkOpen();
        boolean known = caller.connection.knownQueues().isReceivable(queue);
        Subscription subscription = caller.session.subscribe(queue, selector, access, membership);
        if (!known || access.exclusive()) {
            awaitAccepted(subscription);
        }
        ClientConsumer consumer = new ClientConsumer(caller, subscription, listeners, open::remove);
        open.add(consumer);
        return consumer;
    }

    /**
     * Also closes those that are added while it waits for running listeners and receives. False if one of these is still
     * running, because it is the caller or waits for it.
     */
    boolean closeAll() {
        listeners.end();
        boolean allReturned = true;
        do {
            List<ClientConsumer> closing = List.copyOf(open);
            closing.forEach(ClientConsumer::startClosing);
            caller.exchange.signal();
            for (ClientConsumer consumer : closing) {
                allReturned &= consumer.awaitClosed();
            }
            allReturned &= listeners.awaitPause();
        } while (!open.isEmpty());
        return allReturned;
    }

    private void awaitAccepted(Subscription subscription) {
        try {
            caller.awaitUntil(() -> subscription.isConfirmed() || subscription.failure() != null, caller.deadline());
            LannerException refusal = subscription.failure();
            if (refusal != null) {
                throw Caller.rethrown(refusal);
            }
        } catch (LannerException failure) {
            subscription.close();
            throw failure;
        }
    }
}
