package dev.lanner.jms;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Membership.Kind;
import dev.lanner.jms.message.LannerDestination;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What a consumer reads: a queue, or a subscription to a topic. Several sessions of one connection can open the same feed.
 *
 * @param given the application's own object
 * @param membership null for a queue
 * @param handle makes its consumers count as one, even where a subscription is not shared
 */
record Feed(
        Destination given,
        LannerDestination destination,
        String selector,
        @Nullable Membership membership,
        long handle) {
    private static final AtomicLong HANDLES = new AtomicLong();
    /** A queue, for which {@code noLocal} means nothing, or a subscription that no other consumer has. */
    static Feed plain(LannerConnection connection, Destination given, @Nullable String selector, boolean noLocal)
            throws JMSException {
        LannerDestination destination = receivable(connection, given);
        return destination.name().isTopic()
                ? subscription(connection, given, selector, Kind.PLAIN, "", "", noLocal)
                : new Feed(given, destination, selector == null ? "" : selector, null, 0);
    }

    static Feed named(
            LannerConnection connection,
            Kind kind,
            Topic topic,
            @Nullable String name,
            @Nullable String selector,
            boolean noLocal)
            throws JMSException {
        receivable(connection, topic);
        String clientId = connection.clientIdOrEmpty();
        if (kind == Kind.DURABLE && clientId.isEmpty()) {
            throw Errors.notAllowed("An unshared durable subscription needs a client id. Call setClientID first, give"
                    + " the URL the option clientId, or use a shared durable consumer.");
        }
        return subscription(connection, topic, selector, kind, clientId, name == null ? "" : name, noLocal);
    }

    ClientConsumer openIn(ClientSession session) {
        return open(session, true);
    }

    /** A consumer that gets no bodies. */
    ClientConsumer watchIn(ClientSession session) {
        return open(session, false);
    }

    boolean noLocal() {
        return membership != null && !membership.excludedPublisher().isEmpty();
    }

    private ClientConsumer open(ClientSession session, boolean bodies) {
        return session.subscribe(destination.name(), selector, new Access(bodies, true, false, handle), membership);
    }

    private static Feed subscription(
            LannerConnection connection,
            Destination topic,
            @Nullable String selector,
            Kind kind,
            String clientId,
            String name,
            boolean noLocal)
            throws JMSException {
        String excluded = noLocal ? connection.publisher() : "";
        Membership membership = Errors.checked(() -> new Membership(kind, clientId, name, excluded));
        return new Feed(
                topic,
                LannerDestination.of(topic),
                selector == null ? "" : selector,
                membership,
                HANDLES.incrementAndGet());
    }

    private static LannerDestination receivable(LannerConnection connection, Destination given) throws JMSException {
        LannerDestination destination = LannerDestination.of(given);
        connection.checkOwns(destination.name(), "receive from");
        return destination;
    }
}
