package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Stamp;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message as scripts see it, with nothing lost: {@link Draft} reads it back. A serialized object stays bytes. */
public final class MessageJson {
    /** The MSMQ fields, which travel as properties, each with its property. */
    static final List<Map.Entry<String, String>> MSMQ_FIELDS = List.of(
            Map.entry("label", PropertyNames.LABEL),
            Map.entry("appSpecific", PropertyNames.APP_SPECIFIC),
            Map.entry("acknowledge", PropertyNames.ACKNOWLEDGE),
            Map.entry("adminQueue", PropertyNames.ADMIN_QUEUE),
            Map.entry("journal", PropertyNames.JOURNAL),
            Map.entry("deadLetter", PropertyNames.DEAD_LETTER),
            Map.entry("deadLetterQueue", PropertyNames.DEAD_LETTER_QUEUE));

    /** What the queue manager says about a message, and a sender cannot. */
    static final List<String> SUPPLIED_FIELDS = List.of(
            "lookupId",
            "retryMillis",
            "held",
            "arrived",
            "sender",
            "encrypted",
            "deliveryCount",
            "abortCount",
            "moveCount",
            "reason",
            "class",
            "transactionId",
            "firstInTransaction",
            "lastInTransaction");

    /** Up to here a string costs less than the buffers of a {@link JsonBody}. */
    private static final int SHORT_TEXT_BYTES = 8192;

    /** The map of a message's fields, without what depends on the message. */
    private static final int FIELDS_HEAP_BYTES = 2048;

    /** A value's box, name and type, and their entries in three maps. */
    private static final int HEAP_BYTES_PER_VALUE = 256;

    private static final int PROPERTY_BYTES_MIN = 6;

    /** As characters while they are decoded, and as a string or as Base64. */
    private static final int COPIES_DECODED = 4;

    private MessageJson() {}

    /** About the most heap that {@link #of} takes, besides the message's bytes. Many small values take far more than those. */
    public static long heapBytes(WholeMessage message) {
        MessageView view = MessageView.of(message.bytes());
        int bodyBytes = message.bytes().length - view.bodyOffset();
        long decoded = switch (view.bodyType()) {
            case MAP, STREAM -> bodyBytes;
            case TEXT -> Math.min(bodyBytes, SHORT_TEXT_BYTES);
            case BYTES, OBJECT, NONE -> 0;
        };
        long values = (long) view.bodyValueCount() + view.bodyOffset() / PROPERTY_BYTES_MIN;
        return FIELDS_HEAP_BYTES + decoded * COPIES_DECODED + values * HEAP_BYTES_PER_VALUE;
    }

    /** A new map for {@link Json} to write, without the fields that the message lacks. */
    public static Map<String, @Nullable Object> of(WholeMessage message) {
        MessageView view = MessageView.of(message.bytes());
        QueuedMessage queued = message.queued();
        Stamp sender = queued.arrival().sender();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("id", view.id().toString());
        // As text, because it has more digits than most JSON readers keep.
        fields.put("lookupId", Long.toString(queued.ref().lookupId()));
        fields.put("destination", view.destination());
        fields.put("sent", Instant.ofEpochMilli(view.timestamp()).toString());
        fields.put("arrived", Instant.ofEpochMilli(queued.arrival().atMillis()).toString());
        fields.put("sender", sender.isAuthenticated() ? sender.user() : null);
        fields.put("encrypted", sender.encrypted());
        fields.put("timeToLiveMillis", orNull(view.timeToLiveMillis()));
        fields.put("millisLeft", orNull(queued.millisLeft()));
        fields.put("delayMillis", orNull(view.deliveryDelayMillis()));
        fields.put("delayMillisLeft", view.deliveryDelayMillis() == 0 ? null : Onward.delayLeft(queued));
        fields.put("retryMillis", orNull(queued.millisToWait() - Onward.delayLeft(queued)));
        fields.put("held", queued.held() ? true : null);
        putHeaders(view, fields);
        putHistory(queued, fields);
        putProperties(view.properties(), fields);
        putBody(view, fields);
        fields.values().removeIf(Objects::isNull);
        return fields;
    }

    private static void putHeaders(MessageView view, Map<String, @Nullable Object> fields) {
        CorrelationId correlationId = view.correlationId();
        fields.put("persistent", view.persistent());
        fields.put("priority", view.priority());
        fields.put("correlationId", correlationId == null ? null : correlationId.text());
        if (correlationId instanceof CorrelationId.Bytes) {
            fields.put("correlationIdBase64", Base64.getEncoder().encodeToString(correlationId.bytes()));
        }
        fields.put("replyTo", view.replyTo());
        fields.put("type", view.type());
    }

    private static void putHistory(QueuedMessage queued, Map<String, @Nullable Object> fields) {
        fields.put("deliveryCount", queued.deliveryCount());
        fields.put("abortCount", queued.arrival().aborts());
        fields.put("moveCount", queued.arrival().moves());
        fields.put("reason", queued.supplied(PropertyNames.REASON));
        fields.put("class", queued.supplied(PropertyNames.CLASS));
        fields.put("transactionId", queued.supplied(PropertyNames.TRANSACTION_ID));
        fields.put("firstInTransaction", queued.supplied(PropertyNames.FIRST_IN_TRANSACTION));
        fields.put("lastInTransaction", queued.supplied(PropertyNames.LAST_IN_TRANSACTION));
    }

    private static void putProperties(Map<String, @Nullable Object> typed, Map<String, @Nullable Object> fields) {
        var values = new TypedValues();
        Map<String, @Nullable Object> properties = values.write(typed);
        for (Map.Entry<String, String> field : MSMQ_FIELDS) {
            if (properties.get(field.getValue()) != null) {
                fields.put(field.getKey(), properties.remove(field.getValue()));
            }
        }
        fields.put("properties", properties);
        fields.put("propertyTypes", values.types());
    }

    private static void putBody(MessageView view, Map<String, @Nullable Object> fields) {
        fields.put("bodyType", Notation.word(view.bodyType()));
        ByteBuffer body = view.body();
        if (body == null) {
            return;
        }
        var values = new TypedValues();
        try {
            switch (view.bodyType()) {
                case TEXT -> fields.put("body", isLongText(body) ? new JsonBody(body, true) : view.textBody());
                case MAP -> fields.put("body", values.write(view.mapBody()));
                case STREAM -> fields.put("body", values.write(view.streamBody()));
                case BYTES, OBJECT, NONE -> fields.put("bodyBase64", new JsonBody(body, false));
            }
            fields.put("bodyTypes", values.types());
        } catch (LannerException notOfItsType) {
            // The queue manager never reads a body, and one that is malformed may be why a message is stuck.
            fields.put("bodyBase64", new JsonBody(body, false));
        }
    }

    private static boolean isLongText(ByteBuffer body) {
        return body.remaining() > SHORT_TEXT_BYTES && Texts.isWellFormed(body, UTF_8);
    }

    private static @Nullable Long orNull(long millis) {
        return millis == 0 ? null : millis;
    }
}
