package dev.lanner.core.message;

import dev.lanner.core.name.QueueName;
import java.util.Map;
import java.util.UUID;

/** Envelopes for tests, with fixed values for what a test does not care about. */
public final class Drafts {
    public static final MessageId ID = new MessageId(UUID.fromString("0f8fad5b-d9cb-469f-a165-70867728950e"), 42);

    private Drafts() {}

    public static Envelope envelope(CorrelationId correlationId, Map<String, ?> properties) {
        return new Envelope(
                ID,
                QueueName.parse("orders"),
                true,
                7,
                1000,
                60,
                5,
                correlationId,
                QueueName.parse("re"),
                "car",
                properties);
    }

    public static MessageView view(CorrelationId correlationId, Map<String, ?> properties) {
        MessageView view = MessageView.of(
                envelope(correlationId, properties).encode(BodyType.NONE, null).joined());
        view.validate();
        return view;
    }
}
