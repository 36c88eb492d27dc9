package dev.lanner.jms;

import dev.lanner.core.error.ErrorCode;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.QueueSession;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import org.jspecify.annotations.Nullable;

/** The parts of a session that Lanner refuses: topics, and an application server's own listener. */
abstract class QueuesOnlySession implements QueueSession {
    private static final String NO_SESSION_LISTENER =
            "Lanner does not support a session's own listener. Set one on a consumer.";

    abstract void checkOpen() throws JMSException;

    /** A container runs all of its application's threads, so there this throws. */
    void checkMayCallBack() throws JMSException {
        checkOpen();
    }

    @Override
    public final @Nullable MessageListener getMessageListener() throws JMSException {
        checkMayCallBack();
        return null;
    }

    @Override
    public final void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkMayCallBack();
        if (listener != null) {
            throw Errors.notAllowed(NO_SESSION_LISTENER);
        }
    }

    @Override
    public final void run() {
        throw new IllegalStateRuntimeException(NO_SESSION_LISTENER, ErrorCode.NOT_ALLOWED.name());
    }

    @Override
    public final Topic createTopic(String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final TemporaryTopic createTemporaryTopic() throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final MessageConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final MessageConsumer createSharedConsumer(Topic topic, String name, String selector) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final TopicSubscriber createDurableSubscriber(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final MessageConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final MessageConsumer createDurableConsumer(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final MessageConsumer createSharedDurableConsumer(Topic topic, String name, String selector)
            throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public final void unsubscribe(String name) throws JMSException {
        throw Errors.noTopics();
    }
}
