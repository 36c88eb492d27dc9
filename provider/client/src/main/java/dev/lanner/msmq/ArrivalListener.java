package dev.lanner.msmq;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.Received;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Use;
import dev.lanner.msmq.MessagePropertyFilter.Property;
import java.time.Duration;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * A running listener, from {@link MessageQueue#listen(Consumer)}. Its thread keeps the JVM alive until it is closed.
 *
 * <pre>{@code
 * try (ArrivalListener listener = orders.listen(message -> ship(message.getBody(Order.class)))) {
 *     awaitShutdown();
 * }
 * }</pre>
 */
public final class ArrivalListener implements AutoCloseable {
    private final Handle handle;
    private final Link link;
    private final Lane lane;

    private ArrivalListener(Handle handle, Link link, Lane lane) {
        this.handle = handle;
        this.link = link;
        this.lane = lane;
    }

    static ArrivalListener start(Handle handle, boolean transacted, BiConsumer<Message, Lane> listener) {
        handle.link.checkMayUseThreads();
        handle.open(QueueAccessMode.RECEIVE);
        Set<Property> omitted = handle.filter.omitted();
        Home home = handle.home();
        Link link = home.link();
        Lane lane = link.take(null);
        lane.reusable = false;
        lane.hasListener = true;
        try {
            if (transacted) {
                lane.session.check(home.name(), Use.RECEIVE_IN_TRANSACTION);
            }
            ClientConsumer consumer =
                    lane.session.subscribe(home.name(), "", handle.access(!omitted.contains(Property.BODY)));
            Received first = consumer.receive(Duration.ZERO); // So that a refusal goes to the caller, not to a log.
            if (first != null) {
                first.putBack();
            }
            ArrivalListener started = new ArrivalListener(handle, link, lane);
            handle.running.put(started, started::close);
            consumer.listen(whole -> listener.accept(handle.message(whole, omitted, lane), lane));
            return started;
        } catch (LannerException failure) {
            link.give(lane);
            throw MessageQueueException.of(failure);
        }
    }

    /** Waits for a call of the listener that is under way. The listener may close itself, and its message still counts. */
    @Override
    public void close() {
        if (handle.running.remove(this) == null) {
            return;
        }
        if (lane.session.endDelivery()) {
            link.give(lane);
        } else { // The listener is the caller or waits for it, and its message must still count.
            Background.finishClosing(() -> link.give(lane));
        }
    }
}
