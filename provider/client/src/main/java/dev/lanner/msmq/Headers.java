package dev.lanner.msmq;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.Stamp;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a sender decides about a message, apart from its body. It is copied before each change, so threads can share it. */
final class Headers {
    static final Headers DEFAULT = new Headers();

    boolean recoverable = true;
    int jmsPriority = MessagePriority.NORMAL.jms();

    /** What the link must have for the send to go ahead. It does not travel. */
    Admission needs = Admission.ANYONE;

    /** As {@link Envelope} takes it. */
    long timeToLiveMillis;

    @Nullable
    CorrelationId correlationId;

    @Nullable
    String responseQueue;

    @Nullable
    String jmsType;

    /** The application's properties, and MSMQ's under their {@link PropertyNames}. Replaced, never changed. */
    Map<String, @Nullable Object> properties = Collections.emptyMap();

    /** The time to live is what is left of it. */
    static Headers of(Fetched message) {
        MessageView view = message.view();
        Headers headers = new Headers();
        headers.recoverable = view.persistent();
        headers.jmsPriority = view.priority();
        headers.timeToLiveMillis = message.queued().millisLeft();
        headers.correlationId = view.correlationId();
        headers.responseQueue = message.nameHere(view.replyTo());
        headers.jmsType = view.type();
        headers.properties = view.properties();
        headers.properties.computeIfPresent(PropertyNames.ADMIN_QUEUE, (property, name) -> message.nameHere(name));
        return headers;
    }

    Headers with(Consumer<Headers> change) {
        Headers copy = new Headers();
        copy.recoverable = recoverable;
        copy.jmsPriority = jmsPriority;
        copy.timeToLiveMillis = timeToLiveMillis;
        copy.correlationId = correlationId;
        copy.responseQueue = responseQueue;
        copy.jmsType = jmsType;
        copy.needs = needs;
        copy.properties = properties;
        change.accept(copy);
        return copy;
    }

    /** Null removes the property. */
    Headers with(String name, @Nullable Object value) {
        if (value == null && !properties.containsKey(name)) {
            return this;
        }
        Map<String, @Nullable Object> changed = new LinkedHashMap<>(properties);
        if (value == null) {
            changed.remove(name);
        } else {
            changed.put(name, value);
        }
        return with(copy -> copy.properties = changed);
    }

    /** A JMS sender may have given a number or a flag as text, so those are read through this too. */
    String text(String name, String fallback) {
        Object value = properties.get(name);
        return value == null ? fallback : value.toString();
    }

    /** MSMQ's numbers are unsigned, and .NET shows them signed. */
    int number(String name) {
        return (int) Long.parseLong(text(name, "0"));
    }

    void checkMayGoOver(Stamp link) {
        if (needs.authenticated() && !link.isAuthenticated()) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.MESSAGE_NOT_AUTHENTICATED,
                    "The message asks for authentication, but the connection has not logged in, so nothing was sent. The queue manager needs users, and the connection a login.");
        } else if (needs.encrypted() && !link.encrypted()) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.COMPUTER_DOES_NOT_SUPPORT_ENCRYPTION,
                    "The message asks for encryption, but the connection has none, so nothing was sent. Use a lanners:// URL.");
        }
    }

    Envelope envelope(MessageId id, QueueName destination, long timestamp) {
        return new Envelope(
                id,
                destination,
                recoverable,
                jmsPriority,
                timestamp,
                timeToLiveMillis,
                0,
                correlationId,
                responseQueue == null ? null : QueueName.parse(responseQueue),
                jmsType,
                properties);
    }
}
