package dev.lanner.jms.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/** The headers of a message. They can be set at any time, even after a receive. */
abstract class MessageHeaders implements Message {
    private record Addresses(MessageView view, Origin origin) {}

    private int deliveryMode = DEFAULT_DELIVERY_MODE;
    private int priority = DEFAULT_PRIORITY;
    private long timestamp;
    private long expiration;
    private long deliveryTime;
    private boolean redelivered;

    /** A String, or a {@link MessageId} whose text nobody has asked for yet. */
    private @Nullable Object id;

    /** Holds the correlation id and the type until one of them is used. */
    private @Nullable MessageView unreadLabels;

    private @Nullable CorrelationId correlationId;
    private @Nullable String type;

    /** Holds the destination and the reply-to until one of them is used. */
    private @Nullable Addresses unreadAddresses;

    private @Nullable Destination destination;
    private @Nullable Destination replyTo;

    /** Sets what a send decides on the sender's own object, which may be another provider's. */
    static void setSent(Message message, SendHeaders headers) throws JMSException {
        message.setJMSDestination(headers.destination());
        message.setJMSDeliveryMode(deliveryMode(headers.persistent()));
        message.setJMSPriority(headers.priority());
        message.setJMSTimestamp(headers.timestamp());
        message.setJMSExpiration(expiration(headers.timestamp(), headers.timeToLive()));
        message.setJMSDeliveryTime(after(headers.timestamp(), headers.deliveryDelay()));
        if (message instanceof MessageHeaders own) {
            own.id = headers.id();
        } else {
            message.setJMSMessageID(headers.id().toString());
        }
    }

    final void setReceived(MessageView view, Origin origin, int deliveryCount) {
        deliveryMode = deliveryMode(view.persistent());
        priority = view.priority();
        timestamp = view.timestamp();
        expiration = expiration(timestamp, view.timeToLiveMillis());
        deliveryTime = after(timestamp, view.deliveryDelayMillis());
        redelivered = deliveryCount > 1;
        id = view.id();
        unreadLabels = view;
        unreadAddresses = new Addresses(view, origin);
    }

    final @Nullable CorrelationId correlationId() {
        readLabels();
        return correlationId;
    }

    @Override
    public final @Nullable String getJMSMessageID() {
        String text = id == null ? null : id.toString();
        id = text;
        return text;
    }

    @Override
    public final void setJMSMessageID(@Nullable String id) {
        this.id = id;
    }

    @Override
    public final @Nullable String getJMSCorrelationID() {
        CorrelationId found = correlationId();
        return found == null ? null : found.text();
    }

    @Override
    public final void setJMSCorrelationID(@Nullable String text) {
        readLabels();
        correlationId = text == null ? null : new CorrelationId.Text(text);
    }

    @Override
    public final byte @Nullable [] getJMSCorrelationIDAsBytes() {
        CorrelationId found = correlationId();
        if (found instanceof CorrelationId.Bytes binary) {
            return binary.bytes().clone();
        }
        return found == null ? null : found.text().getBytes(UTF_8);
    }

    @Override
    public final void setJMSCorrelationIDAsBytes(byte @Nullable [] bytes) {
        readLabels();
        correlationId = bytes == null ? null : new CorrelationId.Bytes(bytes.clone());
    }

    @Override
    public final @Nullable String getJMSType() {
        readLabels();
        return type;
    }

    @Override
    public final void setJMSType(@Nullable String type) {
        readLabels();
        this.type = type;
    }

    @Override
    public final @Nullable Destination getJMSDestination() throws JMSException {
        readAddresses();
        return destination;
    }

    @Override
    public final void setJMSDestination(@Nullable Destination destination) throws JMSException {
        readAddresses();
        this.destination = destination;
    }

    @Override
    public final @Nullable Destination getJMSReplyTo() throws JMSException {
        readAddresses();
        return replyTo;
    }

    @Override
    public final void setJMSReplyTo(@Nullable Destination replyTo) throws JMSException {
        readAddresses();
        this.replyTo = replyTo;
    }

    @Override
    public final int getJMSDeliveryMode() {
        return deliveryMode;
    }

    @Override
    public final void setJMSDeliveryMode(int deliveryMode) {
        this.deliveryMode = deliveryMode;
    }

    @Override
    public final int getJMSPriority() {
        return priority;
    }

    @Override
    public final void setJMSPriority(int priority) {
        this.priority = priority;
    }

    @Override
    public final long getJMSTimestamp() {
        return timestamp;
    }

    @Override
    public final void setJMSTimestamp(long timestamp) {
        this.timestamp = timestamp;
    }

    @Override
    public final long getJMSExpiration() {
        return expiration;
    }

    @Override
    public final void setJMSExpiration(long expiration) {
        this.expiration = expiration;
    }

    @Override
    public final long getJMSDeliveryTime() {
        return deliveryTime;
    }

    @Override
    public final void setJMSDeliveryTime(long deliveryTime) {
        this.deliveryTime = deliveryTime;
    }

    @Override
    public final boolean getJMSRedelivered() {
        return redelivered;
    }

    @Override
    public final void setJMSRedelivered(boolean redelivered) {
        this.redelivered = redelivered;
    }

    private void readLabels() {
        if (unreadLabels != null) {
            correlationId = unreadLabels.correlationId();
            type = unreadLabels.type();
            unreadLabels = null;
        }
    }

    private void readAddresses() throws JMSException {
        if (unreadAddresses != null) {
            destination = destination(unreadAddresses.view().destination(), unreadAddresses.origin());
            replyTo = destination(unreadAddresses.view().replyTo(), unreadAddresses.origin());
            unreadAddresses = null;
        }
    }

    /** In the receiver's own spelling if it is what the receiver reads, and otherwise in the sender's. */
    private static @Nullable Destination destination(@Nullable String spelling, Origin origin) throws JMSException {
        if (spelling == null) {
            return null;
        }
        LannerDestination named = LannerDestination.inHeader(spelling, origin);
        return named.equals(origin.source()) && !named.name().isTemporary() ? origin.source() : named;
    }

    private static int deliveryMode(boolean persistent) {
        return persistent ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
    }

    private static long expiration(long timestamp, long timeToLive) {
        return timeToLive == 0 ? 0 : after(timestamp, timeToLive);
    }

    /** Stops at the greatest long, so that a huge span never wraps round into the past. */
    private static long after(long timestamp, long millis) {
        return timestamp + millis < timestamp ? Long.MAX_VALUE : timestamp + millis;
    }
}
