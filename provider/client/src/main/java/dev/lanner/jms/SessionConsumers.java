package dev.lanner.jms;

import dev.lanner.core.wire.Membership.Kind;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueSession;
import jakarta.jms.Topic;
import jakarta.jms.TopicSession;
import org.jspecify.annotations.Nullable;

/** Reduces a session's many ways to create a consumer to one {@link Feed}. */
abstract class SessionConsumers implements QueueSession, TopicSession {
    final LannerConnection connection;
    final Domain domain;

    SessionConsumers(LannerConnection connection, Domain domain) {
        this.connection = connection;
        this.domain = domain;
    }

    abstract void checkOpen() throws JMSException;

    abstract LannerConsumer consume(Feed feed) throws JMSException;

    @Override
    public final LannerConsumer createConsumer(Destination destination) throws JMSException {
        return createConsumer(destination, null);
    }

    @Override
    public final LannerConsumer createConsumer(Destination destination, @Nullable String selector) throws JMSException {
        return createConsumer(destination, selector, false);
    }

    @Override
    public final LannerConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        checkOpen();
        return consume(Feed.plain(connection, destination, selector, noLocal));
    }

    @Override
    public final LannerConsumer createReceiver(Queue queue) throws JMSException {
        return createConsumer(queue);
    }

    @Override
    public final LannerConsumer createReceiver(Queue queue, @Nullable String selector) throws JMSException {
        return createConsumer(queue, selector);
    }

    @Override
    public final LannerConsumer createSubscriber(Topic topic) throws JMSException {
        return createConsumer(topic);
    }

    @Override
    public final LannerConsumer createSubscriber(Topic topic, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createConsumer(topic, selector, noLocal);
    }

    @Override
    public final LannerConsumer createDurableSubscriber(Topic topic, String name) throws JMSException {
        return createDurableConsumer(topic, name);
    }

    @Override
    public final LannerConsumer createDurableSubscriber(
            Topic topic, String name, @Nullable String selector, boolean noLocal) throws JMSException {
        return createDurableConsumer(topic, name, selector, noLocal);
    }

    @Override
    public final LannerConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        return createDurableConsumer(topic, name, null, false);
    }

    @Override
    public final LannerConsumer createDurableConsumer(
            Topic topic, String name, @Nullable String selector, boolean noLocal) throws JMSException {
        return join(Kind.DURABLE, topic, name, selector, noLocal);
    }

    @Override
    public final LannerConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    public final LannerConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        return join(Kind.SHARED, topic, name, selector, false);
    }

    @Override
    public final LannerConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    public final LannerConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        return join(Kind.SHARED_DURABLE, topic, name, selector, false);
    }

    private LannerConsumer join(Kind kind, Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        checkOpen();
        domain.checkTopics();
        return consume(Feed.named(connection, kind, topic, name, selector, noLocal));
    }
}
