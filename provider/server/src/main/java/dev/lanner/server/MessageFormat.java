package dev.lanner.server;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows a message to people and to scripts. A serialized object stays bytes. */
final class MessageFormat {
    private MessageFormat() {}

    static void print(WholeMessage message, Main main) {
        MessageView view = MessageView.of(message.bytes());
        Terminal terminal = main.terminal;
        if (main.json) {
            terminal.printJson(fields(view, message));
            return;
        }
        if (message.queued().reason() != Reason.NONE) {
            terminal.note("Sent to '%s'; moved here for the reason %s."
                    .formatted(view.destination(), message.queued().reason()));
        }
        switch (view.bodyType()) {
            case TEXT -> terminal.println(Objects.requireNonNullElse(view.textBody(), ""));
            case MAP -> terminal.printJson(view.mapBody());
            case STREAM -> terminal.printJson(view.streamBody());
            case NONE, BYTES, OBJECT -> terminal.write(rawBody(view, message));
        }
    }

    private static Map<String, @Nullable Object> fields(MessageView view, WholeMessage message) {
        QueuedMessage queued = message.queued();
        CorrelationId correlationId = view.correlationId();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("id", view.id().toString());
        fields.put("destination", view.destination());
        fields.put("sent", Instant.ofEpochMilli(view.timestamp()).toString());
        fields.put("persistent", view.persistent());
        fields.put("priority", view.priority());
        fields.put("correlationId", correlationId == null ? null : correlationId.text());
        fields.put("replyTo", view.replyTo());
        fields.put("type", view.type());
        fields.put("deliveryCount", queued.deliveryCount());
        fields.put(
                "reason",
                queued.reason() == Reason.NONE ? null : queued.reason().name());
        fields.put("properties", view.properties());
        fields.put("bodyType", view.bodyType().name().toLowerCase(Locale.ROOT));
        switch (view.bodyType()) {
            case TEXT -> fields.put("body", view.textBody());
            case MAP -> fields.put("body", view.mapBody());
            case STREAM -> fields.put("body", view.streamBody());
            case BYTES, OBJECT -> fields.put("bodyBase64", Base64.getEncoder().encodeToString(rawBody(view, message)));
            case NONE -> {}
        }
        fields.values().removeIf(Objects::isNull);
        return fields;
    }

    private static byte[] rawBody(MessageView view, WholeMessage message) {
        return Arrays.copyOfRange(message.bytes(), view.bodyOffset(), message.bytes().length);
    }
}
