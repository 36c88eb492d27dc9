package dev.lanner.server;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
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
        Stamp sender = message.queued().arrival().sender();
        if (sender.isAuthenticated()) {
            terminal.note(
                    "Sent by '%s', %s.".formatted(sender.user(), sender.encrypted() ? "encrypted" : "not encrypted"));
        }
        if (message.queued().reason() != Reason.NONE) {
            CorrelationId about = view.correlationId();
            terminal.note("Here for the reason %s. Sent to '%s'%s."
                    .formatted(
                            message.queued().reason(),
                            view.destination(),
                            about == null ? "" : ", with the correlation id " + about.text()));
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
        // As text, because it has more digits than most JSON readers keep.
        fields.put("lookupId", Long.toString(queued.ref().lookupId()));
        fields.put("destination", view.destination());
        fields.put("sent", Instant.ofEpochMilli(view.timestamp()).toString());
        fields.put("arrived", Instant.ofEpochMilli(queued.arrival().atMillis()).toString());
        Stamp sender = queued.arrival().sender();
        fields.put("sender", sender.isAuthenticated() ? sender.user() : null);
        fields.put("encrypted", sender.encrypted());
        fields.put("millisLeft", queued.millisLeft() == 0 ? null : queued.millisLeft());
        fields.put("persistent", view.persistent());
        fields.put("priority", view.priority());
        fields.put("correlationId", correlationId == null ? null : correlationId.text());
        fields.put("replyTo", view.replyTo());
        fields.put("type", view.type());
        Map<String, @Nullable Object> properties = view.properties();
        fields.put("label", properties.remove(PropertyNames.LABEL));
        fields.put("appSpecific", properties.remove(PropertyNames.APP_SPECIFIC));
        fields.put("acknowledge", properties.remove(PropertyNames.ACKNOWLEDGE));
        fields.put("adminQueue", properties.remove(PropertyNames.ADMIN_QUEUE));
        fields.put("journal", properties.remove(PropertyNames.JOURNAL));
        fields.put("deadLetter", properties.remove(PropertyNames.DEAD_LETTER));
        fields.put("deadLetterQueue", properties.remove(PropertyNames.DEAD_LETTER_QUEUE));
        fields.put("deliveryCount", queued.deliveryCount());
        fields.put("abortCount", queued.arrival().aborts());
        fields.put("moveCount", queued.arrival().moves());
        fields.put("reason", queued.supplied(PropertyNames.REASON));
        fields.put("class", queued.supplied(PropertyNames.CLASS));
        fields.put("transactionId", queued.supplied(PropertyNames.TRANSACTION_ID));
        fields.put("firstInTransaction", queued.supplied(PropertyNames.FIRST_IN_TRANSACTION));
        fields.put("lastInTransaction", queued.supplied(PropertyNames.LAST_IN_TRANSACTION));
        fields.put("properties", properties);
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
