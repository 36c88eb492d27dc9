package dev.lanner.jms;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.Received;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Receives from one queue or subscription. */
class LannerConsumer implements QueueReceiver, TopicSubscriber {
    final Feed feed;

    private final LannerSession session;
    private volatile ClientConsumer client;
    private volatile @Nullable MessageListener listener;
    private volatile boolean closed;

    LannerConsumer(LannerSession session, Feed feed, ClientConsumer client) {
        this.session = session;
        this.feed = feed;
        this.client = client;
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return Domain.as(Queue.class, feed.given());
    }

    @Override
    public Topic getTopic() throws JMSException {
        checkOpen();
        return Domain.as(Topic.class, feed.given());
    }

    @Override
    public boolean getNoLocal() throws JMSException {
        checkOpen();
        return feed.noLocal();
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return feed.selector().isEmpty() ? null : feed.selector();
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        session.checkMayCallBack();
        return listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener value) throws JMSException {
        checkOpen();
        session.checkMayCallBack();
        Errors.runChecked(() -> client.listen(value == null ? null : message -> value.onMessage(decode(message))));
        listener = value;
    }

    @Override
    public @Nullable Message receive() throws JMSException {
        return receive(0);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) throws JMSException {
        return finish(take(timeoutMillis));
    }

    @Override
    public @Nullable Message receiveNoWait() throws JMSException {
        return receive(-1);
    }

    @Override
    public void close() {
        client.close();
        closed = true;
    }

    /** A message with no body of this type is left for the next receive, if acknowledgement is automatic. */
    <T> @Nullable T receiveBody(Class<T> type, long timeoutMillis) throws JMSException {
        Received received = take(timeoutMillis);
        if (received == null) {
            return null;
        }
        T body = null;
        try {
            body = decode(received.message()).getBody(type);
        } finally {
            if (body == null) {
                received.putBack();
            } else {
                received.finish();
            }
        }
        if (body == null) {
            throw new MessageFormatException(
                    "The message has no body. Use receive() to take it.", ErrorCode.INVALID_ARGUMENT.name());
        }
        return body;
    }

    /** A timeout of 0 waits for ever, and a negative one not at all. */
    @Nullable
    Received take(long timeoutMillis) throws JMSException {
        checkOpen();
        session.checkTransaction();
        try {
            return timeoutMillis == 0
                    ? client.receive()
                    : client.receive(Duration.ofMillis(Math.max(0, timeoutMillis)));
        } catch (LannerException failure) {
            throw session.connection.failed(failure);
        }
    }

    /** Carries on in the client session that its own session has now. */
    final void subscribeAgain() throws JMSException {
        ClientConsumer old = client;

        client = session.open(feed);
        old.close(); // Any sooner, and a subscription that is not durable would have ended with it.
    }

    private Message decode(WholeMessage message) {
        return session.decode(message, feed.destination());
    }

    private @Nullable Message finish(@Nullable Received received) {
        if (received == null) {
            return null;
        }
        Message message;
        try {
            message = decode(received.message());
        } catch (RuntimeException unreadable) {
            received.fail();
            throw unreadable;
        }
        received.finish();
        return message;
    }

    final void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Errors.closed("consumer");
        }
    }
}
