package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Utf8;
import dev.lanner.core.wire.Reason;
import dev.lanner.msmq.MessagePropertyFilter.Property;
import dev.lanner.msmq.format.BodyFormatException;
import dev.lanner.msmq.format.MessageFormatter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A body and MSMQ's properties. The getters for what the queue manager sets throw until the message has been read from a
 * queue. A message that was read can be changed and sent again.
 *
 * <pre>{@code
 * Message request = new Message(new Order(7, "Oslo"));
 * request.setLabel("Order 7");
 * request.setResponseQueue(replies);
 * orders.send(request);
 * String answer = replies.receiveByCorrelationId(request.getId(), Duration.ofSeconds(5)).getBody(String.class);
 * }</pre>
 */
public final class Message extends CarriedProperties {
    /** No limit, for a timer or a wait. Anything longer means the same. */
    public static final Duration INFINITE_TIMEOUT = Duration.ofMillis(Long.MAX_VALUE);

    private static final long MSMQ_VERSION = 0x10;
    private static final byte[] BODY_TYPE_NAME = Utf8.encode(PropertyNames.BODY_TYPE);

    private final @Nullable Fetched fetched;
    private @Nullable MessageId sentAs;
    private @Nullable MessageFormatter formatter;

    /** Null until those of a fetched message are used. */
    private @Nullable Headers headers;

    /** Whether the body is still the one that was fetched. If not, it is {@link #raw}, or else {@link #value}. */
    private boolean bodyAsFetched;

    private @Nullable Object value;
    private byte @Nullable [] raw;

    public Message() {
        this(null);
    }

    public Message(@Nullable Object body) {
        this(body, null);
    }

    public Message(@Nullable Object body, @Nullable MessageFormatter formatter) {
        this.fetched = null;
        this.headers = Headers.DEFAULT;
        this.value = body;
        this.formatter = formatter;
    }

    Message(Fetched fetched, Link link, @Nullable MessageFormatter formatter) {
        this.fetched = fetched;
        this.link = link;
        this.formatter = formatter;
        this.bodyAsFetched = true;
    }

    /**
     * The body: what the formatter makes of it, or else a String, a byte[], a Map, a List or an object, as it was sent.
     *
     * @throws BodyFormatException if it cannot be decoded. {@link #getBodyBytes} still works
     */
    public @Nullable Object getBody() {
        return getBody(Object.class);
    }

    /** Like {@link #getBody()}. XML needs no formatter here, because the type says what to expect. */
    public <T> @Nullable T getBody(Class<T> type) {
        required(type, "type");
        if (fetched != null && bodyAsFetched) {
            return body().read(type, formatter, fetched::naturalBody);
        }
        if (raw != null) {
            return body().read(type, formatter, this::getBodyBytes);
        }
        if (value != null && !type.isInstance(value)) {
            throw Body.mismatch(value, type);
        }
        return type.cast(value);
    }

    /** The value is encoded at each send. */
    public void setBody(@Nullable Object body) {
        replaceBody(body, null);
        change(old -> old.with(PropertyNames.BODY_TYPE, null));
    }

    /** A copy of the body's bytes, whatever they hold. */
    public byte[] getBodyBytes() {
        return Body.copy(bodyAsFetched ? fetched(Property.BODY).view().body() : body().bytes());
    }

    /** Sets bytes that are sent as they are, whatever the formatter. */
    public void setBodyBytes(byte[] bytes) {
        replaceBody(null, required(bytes, "body").clone());
    }

    /** A new stream over the body's bytes. */
    public InputStream getBodyStream() {
        return new ByteArrayInputStream(getBodyBytes());
    }

    /** Reads the stream to its end, for {@link #setBodyBytes}, and leaves it open. */
    public void setBodyStream(InputStream stream) throws IOException {
        replaceBody(null, required(stream, "body stream").readAllBytes());
    }

    /** MSMQ's number for what the body holds, or 0. */
    public int getBodyType() {
        return Objects.requireNonNullElse(body().bodyType(), 0);
    }

    /** For a body of bytes. A formatter sets its own. */
    public void setBodyType(int bodyType) {
        change(old -> old.with(PropertyNames.BODY_TYPE, bodyType));
    }

    public @Nullable MessageFormatter getFormatter() {
        return formatter;
    }

    /** With null, the default, a String, a byte[] or a Map travels in JMS's form for it, and anything else as XML. */
    public void setFormatter(@Nullable MessageFormatter formatter) {
        this.formatter = formatter;
    }

    /** {@code guid\counter}, from the message's last send. Empty before that. */
    public String getId() {
        if (sentAs != null) {
            return Ids.text(sentAs);
        }
        return fetched == null ? "" : Ids.text(fetched(Property.ID).view().id());
    }

    /** If there is none: empty, or as in .NET an id of zeros once the message has been read from a queue. */
    public String getCorrelationId() {
        CorrelationId id = headers(Property.CORRELATION_ID).correlationId;
        return id != null ? Ids.text(id) : fetched == null ? "" : Ids.ZERO;
    }

    /** Usually the id of the request that this message answers, but any text will do. Empty removes it. */
    public void setCorrelationId(String id) {
        CorrelationId parsed = Ids.correlation(required(id, "correlation id"));
        set(changed -> changed.correlationId = parsed);
    }

    public Acknowledgment getAcknowledgment() {
        Reason reason = fetched(Property.ACKNOWLEDGMENT).queued().reason();
        return reason == Reason.REPORT ? Acknowledgment.NONE : Acknowledgment.of(reason.messageClass());
    }

    public MessageType getMessageType() {
        Reason reason = fetched(Property.MESSAGE_TYPE).queued().reason();
        if (reason == Reason.REPORT) {
            return MessageType.REPORT;
        }
        return reason.messageClass() == 0 ? MessageType.NORMAL : MessageType.ACKNOWLEDGMENT;
    }

    /** Names the message within its queue. Lookup ids ascend in queue order. */
    public long getLookupId() {
        return fetched(Property.LOOKUP_ID).lookupId();
    }

    public Instant getSentTime() {
        return Instant.ofEpochMilli(fetched(Property.SENT_TIME).view().timestamp());
    }

    /** When it entered the queue or subqueue that it was read from. */
    public Instant getArrivedTime() {
        return Instant.ofEpochMilli(
                fetched(Property.ARRIVED_TIME).queued().arrival().atMillis());
    }

    /** Where it was sent, which for a dead letter or a journal copy is not where it was read. */
    public @Nullable MessageQueue getDestinationQueue() {
        Fetched message = fetched(Property.DESTINATION_QUEUE);
        return queue(message.nameHere(message.view().destination()));
    }

    /** Always 0x10, as in MSMQ. It says nothing about Lanner's version. */
    public long getSenderVersion() {
        fetched(Property.SENDER_VERSION);
        return MSMQ_VERSION;
    }

    /** The GUID of the queue manager that it was sent through. */
    public UUID getSourceMachine() {
        return fetched(Property.SOURCE_MACHINE).view().id().manager();
    }

    /** The user whose login the queue manager verified for the send, or empty if there was none. It cannot be forged. */
    public String getSenderId() {
        return fetched(Property.SENDER_ID).queued().arrival().sender().user();
    }

    /** Whether its sender had logged in. */
    public boolean isAuthenticated() {
        return fetched(Property.AUTHENTICATED).queued().arrival().sender().isAuthenticated();
    }

    /** Whether it was sent over TLS, or within the queue manager's process. */
    public boolean isEncrypted() {
        return fetched().queued().arrival().sender().encrypted();
    }

    /** Shared by the messages that were sent in one transaction. Empty for a message that was sent in none. */
    public String getTransactionId() {
        Fetched message = fetched(Property.TRANSACTION_ID);
        long number = message.queued().arrival().transaction();
        return number == 0 ? "" : Ids.text(new MessageId(message.view().id().manager(), number));
    }

    /** Among its transaction's messages to this queue. */
    public boolean isFirstInTransaction() {
        return fetched(Property.IS_FIRST_IN_TRANSACTION).queued().arrival().first();
    }

    public boolean isLastInTransaction() {
        return fetched(Property.IS_LAST_IN_TRANSACTION).queued().arrival().last();
    }

    /** How many receives of it have been aborted since it last moved. */
    public int getAbortCount() {
        return fetched().queued().arrival().aborts();
    }

    /** How often it has moved to or from a subqueue. */
    public int getMoveCount() {
        return fetched().queued().arrival().moves();
    }

    /** Null if it has never moved. */
    public @Nullable Instant getLastMoveTime() {
        return getMoveCount() == 0
                ? null
                : Instant.ofEpochMilli(fetched().queued().arrival().atMillis());
    }

    /** Whether an application may have received it before. */
    public boolean isRedelivered() {
        return fetched().queued().deliveryCount() > 1;
    }

    @Override
    Headers headers() {
        if (headers == null) {
            headers = Headers.of(fetched());
        }
        return headers;
    }

    @Override
    Headers headers(Property wanted) {
        if (fetched != null) {
            fetched.require(wanted);
        }
        return headers();
    }

    @Override
    void change(UnaryOperator<Headers> change) {
        headers = change.apply(headers());
    }

    Body body() {
        Object stated = headers == null
                ? fetched().view().property(BODY_TYPE_NAME)
                : headers.properties.get(PropertyNames.BODY_TYPE);
        Integer bodyType = stated == null ? null : headers().number(PropertyNames.BODY_TYPE);
        if (bodyAsFetched) {
            MessageView view = fetched(Property.BODY).view();
            return new Body(view.bodyType(), view.body(), bodyType);
        }
        Body body = raw == null ? Body.write(value, formatter) : Body.write(raw, null);
        return body.bodyType() == null ? new Body(body.kind(), body.bytes(), bodyType) : body;
    }

    void sentAs(MessageId id) {
        sentAs = id;
    }

    Fetched fetched() {
        if (fetched == null) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_OPERATION,
                    "This message was not read from a queue, so the queue manager has set nothing in it.");
        }
        return fetched;
    }

    private Fetched fetched(Property wanted) {
        fetched().require(wanted);
        return fetched();
    }

    private void replaceBody(@Nullable Object newValue, byte @Nullable [] newRaw) {
        bodyAsFetched = false;
        value = newValue;
        raw = newRaw;
    }
}
