package dev.lanner.operations;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.selector.Selector;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A message to send, read from the fields that {@link MessageJson} writes. Each may be left out, and those that the
 * queue manager supplies are ignored. An error names the field, and leaves it to the caller to say that nothing was sent.
 */
public final class Draft {
    private static final int PRIORITY_DEFAULT = 4;
    private static final int PRIORITY_MAX = 9;

    private static final Set<String> KNOWN = known(
            "id",
            "destination",
            "sent",
            "timeToLiveMillis",
            "millisLeft",
            "delayMillis",
            "delayMillisLeft",
            "persistent",
            "priority",
            "correlationId",
            "correlationIdBase64",
            "replyTo",
            "type",
            "properties",
            "propertyTypes",
            "bodyType",
            "body",
            "bodyBase64",
            "bodyTypes");

    private final Headers headers;
    private final Map<String, @Nullable Object> properties;
    private final DraftBody body;

    private record Headers(
            boolean persistent,
            int priority,
            long timeToLiveMillis,
            long lifeLeft,
            long delayMillis,
            long delayLeft,
            @Nullable CorrelationId correlationId,
            @Nullable String replyTo,
            @Nullable String type) {}

    private Draft(Headers headers, Map<String, @Nullable Object> properties, DraftBody body) {
        this.headers = headers;
        this.properties = properties;
        this.body = body;
    }

    /** Takes what {@link Json#readObject} gives. A property's value may also be text where Lanner wants a number or a flag. */
    public static Draft of(Map<String, ? extends @Nullable Object> json) {
        return of(new Fields(json, KNOWN));
    }

    private static Draft of(Fields fields) {
        long lifeLeft = Onward.hasExpired(fields.text("reason")) ? 0 : fields.millis("millisLeft", 0);
        long delay = fields.millis("delayMillis", 0);
        long delayLeft = fields.millis("delayMillisLeft", delay);
        var headers = new Headers(
                fields.flag("persistent", true),
                (int) fields.number("priority", 0, PRIORITY_MAX, PRIORITY_DEFAULT),
                Math.max(fields.millis("timeToLiveMillis", 0), lifeLeft),
                lifeLeft,
                Math.max(delay, delayLeft),
                delayLeft,
                correlationId(fields),
                fields.queue("replyTo"),
                fields.text("type"));
        return new Draft(headers, properties(fields), DraftBody.of(fields));
    }

    /** The same with a body that did not come as JSON. Text must be UTF-8. */
    public Draft withBody(BodyType type, byte[] bytes) {
        return new Draft(headers, properties, new DraftBody(type, ByteBuffer.wrap(bytes)));
    }

    /** As a new message, whatever the fields {@code id}, {@code destination} and {@code sent} said. */
    public EncodedMessage encode(QueueName queue, MessageId id) {
        return encode(queue.toString(), id, System.currentTimeMillis());
    }

    /** As the message that an export has written, with its id, destination, time of sending and clocks. What is left out is new. */
    static Onward restore(Map<String, ? extends @Nullable Object> json, QueueName queue, Supplier<MessageId> ids) {
        var fields = new Fields(json, KNOWN);
        Draft draft = of(fields);
        String givenId = fields.text("id");
        MessageId id = givenId == null ? ids.get() : MessageId.inAnySpelling(givenId);
        if (id == null) {
            throw Fields.isNot(Fields.named("id"), givenId, "a message id, or left out for a new one");
        }
        Instant sent = fields.instant("sent");
        long timestamp = sent == null ? System.currentTimeMillis() : sent.toEpochMilli();
        EncodedMessage encoded =
                draft.encode(requireNonNullElse(fields.queue("destination"), queue.toString()), id, timestamp);
        return Onward.of(encoded, draft.headers.lifeLeft(), draft.headers.delayLeft(), timestamp);
    }

    private EncodedMessage encode(String destination, MessageId id, long timestamp) {
        String replyTo = headers.replyTo();
        return new Envelope(
                        id,
                        QueueName.parse(destination),
                        headers.persistent(),
                        headers.priority(),
                        timestamp,
                        headers.timeToLiveMillis(),
                        headers.delayMillis(),
                        headers.correlationId(),
                        replyTo == null ? null : QueueName.parse(replyTo),
                        headers.type(),
                        properties)
                .encodeSpelled(destination, replyTo, body.type(), body.bytes());
    }

    private static @Nullable CorrelationId correlationId(Fields fields) {
        String text = fields.text("correlationId");
        byte[] bytes = fields.bytes("correlationIdBase64");
        if (bytes == null) {
            // A message that has an id has been sent before, and its text must stay as it was.
            return text == null
                    ? null
                    : fields.get("id") == null ? CorrelationId.inAnySpelling(text) : new CorrelationId.Text(text);
        }
        var binary = new CorrelationId.Bytes(bytes);
        if (text != null && !text.equals(binary.text())) {
            throw Fields.invalid("The fields 'correlationId' and 'correlationIdBase64' differ. Leave one out");
        }
        return binary;
    }

    private static Map<String, @Nullable Object> properties(Fields fields) {
        Map<Object, @Nullable Object> json = new LinkedHashMap<>(fields.object("properties"));
        for (Map.Entry<String, String> field : MessageJson.MSMQ_FIELDS) {
            Object value = fields.get(field.getKey());
            if (value != null && json.put(field.getValue(), value) != null) {
                throw Fields.invalid(
                        "Give either '%s' or the property %s, not both".formatted(field.getKey(), field.getValue()));
            }
        }
        Map<String, @Nullable Object> properties = TypedValues.read("property", json, fields.object("propertyTypes"));
        properties.forEach((name, value) -> {
            if (!Selector.isIdentifier(name)) {
                throw Fields.invalid("The property name " + Quoted.of(name) + " is not one that a selector can use");
            } else if (PropertyNames.PROVIDER_SET.contains(name)) {
                throw Fields.invalid("Only Lanner sets the property " + name);
            } else if (value instanceof byte[] || value instanceof Character) {
                throw Fields.invalid("The property " + Quoted.of(name) + " cannot be bytes or a char. Make it text");
            }
        });
        return properties;
    }

    private static Set<String> known(String... own) {
        Set<String> known = new HashSet<>(List.of(own));
        MessageJson.MSMQ_FIELDS.forEach(field -> known.add(field.getKey()));
        known.addAll(MessageJson.SUPPLIED_FIELDS);
        return Set.copyOf(known);
    }
}
