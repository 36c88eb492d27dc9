package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.Admission;
import dev.lanner.jms.message.PropertyBag;
import dev.lanner.msmq.MessagePropertyFilter.Property;
import jakarta.jms.MessageFormatException;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The properties that a sender sets, on one message or as a queue object's defaults. The send checks their limits. */
abstract class SenderProperties {
    private static final String RESERVED_PREFIX = "JMS_Lanner_";

    abstract Headers headers();

    abstract void change(UnaryOperator<Headers> change);

    /** The headers, unless the read filter left this property out. */
    abstract Headers headers(Property wanted);

    /** Where the queues that these properties name are found. */
    @Nullable
    Link link;

    public String getLabel() {
        return headers(Property.LABEL).text(PropertyNames.LABEL, "");
    }

    /** Up to 249 characters. */
    public void setLabel(String label) {
        put(PropertyNames.LABEL, required(label, "label"));
    }

    public MessagePriority getPriority() {
        return MessagePriority.ofJms(headers(Property.PRIORITY).jmsPriority);
    }

    public void setPriority(MessagePriority priority) {
        int jms = required(priority, "priority").jms();
        set(headers -> headers.jmsPriority = jms);
    }

    public boolean isRecoverable() {
        return headers(Property.RECOVERABLE).recoverable;
    }

    /** True by default. An express message is faster, and is lost when the queue manager stops. */
    public void setRecoverable(boolean recoverable) {
        set(headers -> headers.recoverable = recoverable);
    }

    public int getAppSpecific() {
        return headers(Property.APP_SPECIFIC).number(PropertyNames.APP_SPECIFIC);
    }

    public void setAppSpecific(int value) {
        put(PropertyNames.APP_SPECIFIC, value);
    }

    public byte[] getExtension() {
        return bytes(Property.EXTENSION, PropertyNames.EXTENSION);
    }

    public void setExtension(byte[] extension) {
        putBytes(PropertyNames.EXTENSION, required(extension, "extension"));
    }

    public AcknowledgeTypes getAcknowledgeType() {
        return new AcknowledgeTypes(headers(Property.ACKNOWLEDGE_TYPE).number(PropertyNames.ACKNOWLEDGE));
    }

    /** Needs an administration queue. */
    public void setAcknowledgeType(AcknowledgeTypes types) {
        put(PropertyNames.ACKNOWLEDGE, required(types, "acknowledge type").flags());
    }

    public @Nullable MessageQueue getAdministrationQueue() {
        return queue(headers(Property.ADMINISTRATION_QUEUE).properties.get(PropertyNames.ADMIN_QUEUE));
    }

    /** Where receipts go. A local one must exist at the send. */
    public void setAdministrationQueue(@Nullable MessageQueue queue) {
        put(PropertyNames.ADMIN_QUEUE, nameOf(queue));
    }

    public @Nullable MessageQueue getResponseQueue() {
        return queue(headers(Property.RESPONSE_QUEUE).responseQueue);
    }

    /** Where the receiver should reply. JMS reads it as {@code JMSReplyTo}. */
    public void setResponseQueue(@Nullable MessageQueue queue) {
        String name = nameOf(queue);
        set(headers -> headers.responseQueue = name);
    }

    /** Unless it was set, this is true for a recoverable message, and the queue may decide otherwise. */
    public boolean isUseDeadLetterQueue() {
        Headers headers = headers(Property.USE_DEAD_LETTER_QUEUE);
        return Boolean.parseBoolean(headers.text(PropertyNames.DEAD_LETTER, String.valueOf(headers.recoverable)));
    }

    public void setUseDeadLetterQueue(boolean use) {
        put(PropertyNames.DEAD_LETTER, use);
    }

    public @Nullable MessageQueue getDeadLetterQueue() {
        return queue(headers(Property.USE_DEAD_LETTER_QUEUE).properties.get(PropertyNames.DEAD_LETTER_QUEUE));
    }

    /** A queue of the application's own in place of the system's dead-letter queue. */
    public void setDeadLetterQueue(@Nullable MessageQueue queue) {
        put(PropertyNames.DEAD_LETTER_QUEUE, nameOf(queue));
    }

    public boolean isUseJournalQueue() {
        return Boolean.parseBoolean(headers(Property.USE_JOURNAL_QUEUE).text(PropertyNames.JOURNAL, "false"));
    }

    /** Whether the sender's queue manager keeps a copy in its machine journal. */
    public void setUseJournalQueue(boolean use) {
        put(PropertyNames.JOURNAL, use);
    }

    /** For a message that was read, the time that it had left. */
    public Duration getTimeToBeReceived() {
        long millis = headers(Property.TIME_TO_BE_RECEIVED).timeToLiveMillis;
        if (millis == Envelope.EXPIRE_AT_ONCE) {
            return Duration.ZERO;
        }
        return millis == 0 ? Message.INFINITE_TIMEOUT : Duration.ofMillis(millis);
    }

    /** Counts from the send, in milliseconds. Zero means that the message expires at once. */
    public void setTimeToBeReceived(Duration time) {
        Long millis = millis(time, "time to be received");
        long timeToLive = millis == null ? 0 : millis == 0 ? Envelope.EXPIRE_AT_ONCE : millis;
        set(headers -> headers.timeToLiveMillis = timeToLive);
    }

    public Duration getTimeToReachQueue() {
        String millis = headers(Property.TIME_TO_REACH_QUEUE).text(PropertyNames.TIME_TO_REACH_QUEUE, "");
        return millis.isEmpty() ? Message.INFINITE_TIMEOUT : Duration.ofMillis(Long.parseLong(millis));
    }

    public void setTimeToReachQueue(Duration time) {
        put(PropertyNames.TIME_TO_REACH_QUEUE, millis(time, "time to reach the queue"));
    }

    public boolean isUseAuthentication() {
        return headers(Property.USE_AUTHENTICATION).needs.authenticated();
    }

    /** Has the send fail unless the connection has logged in. A login is stamped on a message whether or not it asks. */
    public void setUseAuthentication(boolean use) {
        set(headers -> headers.needs = new Admission(use, headers.needs.encrypted()));
    }

    public boolean isUseEncryption() {
        return headers(Property.USE_ENCRYPTION).needs.encrypted();
    }

    /** Has the send fail unless the connection is TLS, or within the process. The message is stored as it is. */
    public void setUseEncryption(boolean use) {
        set(headers -> headers.needs = new Admission(headers.needs.authenticated(), use));
    }

    /** Always true. */
    public boolean isAttachSenderId() {
        headers(Property.ATTACH_SENDER_ID);
        return true;
    }

    /** The queue manager stamps every message with its sender, so false is refused. */
    public void setAttachSenderId(boolean attach) {
        if (!attach) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.UNSUPPORTED_OPERATION,
                    "The queue manager stamps every message with its sender. Leave this property true.");
        }
    }

    /** Each step between queue managers is then reported in the sender's {@code system$;trace}. */
    public void setUseTracing(boolean use) {
        put(PropertyNames.TRACE, use ? true : null);
    }

    public boolean isUseTracing() {
        return Boolean.parseBoolean(headers(Property.USE_TRACING).text(PropertyNames.TRACE, "false"));
    }

    /** The application's own properties, which JMS consumers and selectors see too. A copy. */
    public Map<String, @Nullable Object> getProperties() {
        Map<String, @Nullable Object> own = new LinkedHashMap<>(headers().properties);
        own.keySet().removeIf(name -> name.startsWith(RESERVED_PREFIX));
        return own;
    }

    public @Nullable Object getProperty(String name) {
        return headers().properties.get(name);
    }

    /** Takes a String or a boxed primitive other than Character. Null removes the property. */
    public void setProperty(String name, @Nullable Object value) {
        try {
            new PropertyBag().setObjectProperty(name, value);
        } catch (MessageFormatException | IllegalArgumentException refusal) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE, refusal.getMessage(), refusal);
        }
        if (PropertyNames.PROVIDER_SET.contains(name)) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.PROPERTY_NOT_ALLOWED,
                    "Only the queue manager sets the property " + name + ".");
        }
        put(name, value);
    }

    final void set(Consumer<Headers> change) {
        change(headers -> headers.with(change));
    }

    final @Nullable MessageQueue queue(@Nullable Object name) {
        return name == null ? null : new MessageQueue(name.toString(), link == null ? SharedLinks.byDefault() : link);
    }

    final byte[] bytes(Property wanted, String name) {
        return Base64.getDecoder().decode(headers(wanted).text(name, ""));
    }

    final void putBytes(String name, byte[] bytes) {
        put(name, bytes.length == 0 ? null : Base64.getEncoder().encodeToString(bytes));
    }

    final void put(String name, @Nullable Object value) {
        change(headers -> headers.with(name, value));
    }

    final @Nullable String nameOf(@Nullable MessageQueue queue) {
        if (queue == null) {
            return null;
        }
        if (link == null) {
            link = queue.handle.link;
        }
        return queue.handle.name.toString();
    }

    /** Null for no limit. Rounds up, because zero has a meaning of its own. */
    private static @Nullable Long millis(Duration time, String what) {
        if (required(time, what).isNegative()) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE,
                    "The %s cannot be negative, but was %s.".formatted(what, time));
        }
        return time.compareTo(Message.INFINITE_TIMEOUT) >= 0
                ? null
                : time.plusNanos(999_999).toMillis();
    }
}
