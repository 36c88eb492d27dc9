package dev.lanner.jms;

import dev.lanner.client.Sender;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.jms.message.LannerDestination;
import dev.lanner.jms.message.SendHeaders;
import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueSender;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends to one destination, or to the one that each call names. Ids and timestamps are always set, whatever the hints. */
final class LannerProducer implements QueueSender, TopicPublisher {
    private final LannerSession session;
    private final @Nullable Destination destination;
    private SendOptions options = SendOptions.DEFAULT;
    private boolean disableMessageId;
    private boolean disableTimestamp;
    private volatile boolean closed;

    LannerProducer(LannerSession session, @Nullable Destination destination) {
        this.session = session;
        this.destination = destination;
    }

    @Override
    public void setDisableMessageID(boolean value) throws JMSException {
        checkOpen();
        disableMessageId = value;
    }

    @Override
    public boolean getDisableMessageID() throws JMSException {
        checkOpen();
        return disableMessageId;
    }

    @Override
    public void setDisableMessageTimestamp(boolean value) throws JMSException {
        checkOpen();
        disableTimestamp = value;
    }

    @Override
    public boolean getDisableMessageTimestamp() throws JMSException {
        checkOpen();
        return disableTimestamp;
    }

    @Override
    public void setDeliveryMode(int deliveryMode) throws JMSException {
        options = options().withDeliveryMode(deliveryMode);
    }

    @Override
    public int getDeliveryMode() throws JMSException {
        return options().deliveryMode();
    }

    @Override
    public void setPriority(int priority) throws JMSException {
        options = options().withPriority(priority);
    }

    @Override
    public int getPriority() throws JMSException {
        return options().priority();
    }

    @Override
    public void setTimeToLive(long timeToLive) throws JMSException {
        options = options().withTimeToLive(timeToLive);
    }

    @Override
    public long getTimeToLive() throws JMSException {
        return options().timeToLive();
    }

    @Override
    public void setDeliveryDelay(long deliveryDelay) throws JMSException {
        options = options().withDeliveryDelay(deliveryDelay);
    }

    @Override
    public long getDeliveryDelay() throws JMSException {
        return options().deliveryDelay();
    }

    @Override
    public @Nullable Destination getDestination() throws JMSException {
        checkOpen();
        return destination;
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        checkOpen();
        return destination == null ? null : Domain.as(Queue.class, destination);
    }

    @Override
    public @Nullable Topic getTopic() throws JMSException {
        checkOpen();
        return destination == null ? null : Domain.as(Topic.class, destination);
    }

    @Override
    public void close() throws JMSException {
        if (!closed) {
            session.checkNotInCompletion("close its own producer");
            session.completions.awaitAdded();
            closed = true;
        }
    }

    @Override
    public void send(Message message) throws JMSException {
        transmit(own(), message, options, null);
    }

    @Override
    public void send(Message message, int mode, int priority, long timeToLive) throws JMSException {
        transmit(own(), message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public void send(Destination to, Message message) throws JMSException {
        transmit(named(to), message, options, null);
    }

    @Override
    public void send(Destination to, Message message, int mode, int priority, long timeToLive) throws JMSException {
        transmit(named(to), message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public void send(Queue to, Message message) throws JMSException {
        send((Destination) to, message);
    }

    @Override
    public void send(Queue to, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send((Destination) to, message, mode, priority, timeToLive);
    }

    @Override
    public void send(Message message, CompletionListener listener) throws JMSException {
        transmit(own(), message, options, required(listener));
    }

    @Override
    public void send(Message message, int mode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        transmit(own(), message, options.with(mode, priority, timeToLive), required(listener));
    }

    @Override
    public void send(Destination to, Message message, CompletionListener listener) throws JMSException {
        transmit(named(to), message, options, required(listener));
    }

    @Override
    public void send(
            Destination to, Message message, int mode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        transmit(named(to), message, options.with(mode, priority, timeToLive), required(listener));
    }

    @Override
    public void publish(Message message) throws JMSException {
        send(message);
    }

    @Override
    public void publish(Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(message, mode, priority, timeToLive);
    }

    @Override
    public void publish(Topic to, Message message) throws JMSException {
        send(to, message);
    }

    @Override
    public void publish(Topic to, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(to, message, mode, priority, timeToLive);
    }

    /** Every send, of either API, comes down to this. */
    void transmit(Destination to, @Nullable Message message, SendOptions how, @Nullable CompletionListener listener)
            throws JMSException {
        checkOpen();
        LannerDestination target = LannerDestination.of(to);
        if (listener != null) {
            session.checkMayCallBack();
        }
        Sender sender = session.enlisted().sender();
        long mark = sender.transactionMark();
        session.checkOpen(); // Again, because a pool that closed it before the mark was read has lent it to another.
        try {
            if (target.name().isTopic()) {
                sender.publishAs(session.connection.publisher());
            }
            EncodedMessage encoded = encode(to, target, message, how);
            if (listener == null) {
                sender.send(target.name(), encoded, mark);
            } else {
                sendAsync(() -> sender.sendAsync(target.name(), encoded, mark), message, listener);
            }
        } catch (LannerException failure) {
            throw session.connection.failed(failure);
        }
    }

    private EncodedMessage encode(Destination to, LannerDestination target, @Nullable Message message, SendOptions how)
            throws JMSException {
        SendHeaders headers = new SendHeaders(
                to,
                target,
                how.deliveryMode() == DeliveryMode.PERSISTENT,
                how.priority(),
                System.currentTimeMillis(),
                how.timeToLive(),
                how.deliveryDelay(),
                session.connection.client.nextMessageId());
        return session.connection.messages.encode(message, headers);
    }

    /** The callback has its place before the message leaves, so that a close on another thread waits for it. */
    private void sendAsync(Supplier<Sender.Pending> send, @Nullable Message message, CompletionListener listener) {
        session.completions.expect();
        Runnable completion = null;
        try {
            Sender.Pending pending = send.get();
            completion = () -> complete(pending, message, listener);
        } finally {
            session.completions.fulfil(completion);
        }
    }

    private static void complete(Sender.Pending pending, @Nullable Message message, CompletionListener listener) {
        try {
            pending.await();
        } catch (LannerException failure) {
            listener.onException(message, Errors.toJms(failure));
            return;
        }
        listener.onCompletion(message);
    }

    private Destination own() throws JMSException {
        checkOpen();
        if (destination == null) {
            throw new UnsupportedOperationException(
                    "This producer has no destination of its own. Name one in the send.");
        }
        return destination;
    }

    private Destination named(Destination to) throws JMSException {
        checkOpen();
        if (destination != null) {
            throw new UnsupportedOperationException(
                    "This producer sends only to its own destination. Use createProducer(null) to name one in each send.");
        }
        return to;
    }

    private static CompletionListener required(@Nullable CompletionListener listener) {
        if (listener == null) {
            throw new IllegalArgumentException("The completion listener is null, so nothing was sent.");
        }
        return listener;
    }

    private SendOptions options() throws JMSException {
        checkOpen();
        return options;
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Errors.closed("producer");
        }
    }
}
