package dev.lanner.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.operations.MessageJson;
import dev.lanner.operations.Selectors;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Query;
import dev.lanner.web.call.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What peeks and receives have in common. Each looks at a message's first part before it fetches any more. */
final class Messages {
    /** The fields that are added here, and that a message may still have when it is sent on. */
    static final List<String> ADDED_FIELDS = List.of("bodyBytes", "lease", "leaseMillis");

    /** A message that is fetched whole is there in parts, and joined. */
    static final int COPIES_FETCHED = 2;

    private static final int TEXT_SHOWN = 200;
    private static final int UTF8_BYTES_MAX = 4;

    /** MSMQ's XML bodies are bytes, and worth showing as text. */
    private static final Pattern BINARY = Pattern.compile("[\\uFFFD\\p{Cc}&&[^\\t\\r\\n]]");

    private Messages() {}

    static String selector(Query query) {
        String selector = query.text("selector");
        String id = query.text("id");
        String correlationId = query.text("correlationId");
        if (Stream.of(selector, id, correlationId).filter(Objects::nonNull).count() > 1) {
            throw Refusal.invalid("Give only one of 'selector', 'id' and 'correlationId'.");
        } else if (id != null) {
            return Selectors.byId(id);
        } else if (correlationId != null) {
            return Selectors.byCorrelationId(correlationId);
        }
        return Objects.requireNonNullElse(selector, "");
    }

    static long lookupId(String what, String text) {
        try {
            long lookupId = Long.parseLong(text);
            if (lookupId > 0) {
                return lookupId;
            }
        } catch (NumberFormatException notANumber) {
            // The refusal below covers this too.
        }
        throw Refusal.invalid("%s must be a message's lookupId, but is %s.".formatted(what, Quoted.of(text)));
    }

    static int bodyBytes(QueuedMessage message) {
        return message.bytes() - MessageView.of(message.head()).bodyOffset();
    }

    /** Waits for the memory that this takes. */
    static Map<String, @Nullable Object> json(Call call, QueuedMessage message, byte @Nullable [] whole) {
        return requireNonNull(json(call, message, whole, true));
    }

    /**
     * Null if the call does not wait for memory, and there is none just now.
     *
     * @param whole all its bytes, or null to leave the body out
     */
    static @Nullable Map<String, @Nullable Object> json(
            Call call, QueuedMessage message, byte @Nullable [] whole, boolean waits) {
        var shown = new WholeMessage(
                message, whole != null ? whole : MessageView.of(message.head()).withoutBody());
        if (!call.reserve(MessageJson.heapBytes(shown), waits)) {
            return null;
        }
        Map<String, @Nullable Object> json = MessageJson.of(shown);
        json.put("bodyBytes", bodyBytes(message));
        if (whole == null) {
            noteOmitted(message.head(), json);
        }
        return json;
    }

    private static void noteOmitted(byte[] head, Map<String, @Nullable Object> json) {
        MessageView view = MessageView.of(head);
        json.put("bodyOmitted", true);
        int length = Math.min(head.length - view.bodyOffset(), TEXT_SHOWN * UTF8_BYTES_MAX);
        String text = new String(head, view.bodyOffset(), length, UTF_8);
        text = text.substring(
                0, text.offsetByCodePoints(0, Math.min(TEXT_SHOWN, text.codePointCount(0, text.length()))));
        if (view.bodyType() == BodyType.TEXT
                || (view.bodyType() == BodyType.BYTES && !BINARY.matcher(text).find())) {
            json.put("textStart", text);
        }
    }
}
