package dev.lanner.core.message;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes an acknowledgment message from the first part of the message that it is about. */
public final class Receipt {
    private Receipt() {}

    /** The receipt's first part. With the body, the original's later parts follow it unchanged. */
    public static byte[] of(byte[] originalHead, MessageId id, long timestamp, boolean withBody) {
        MessageView original = MessageView.of(originalHead);
        Map<String, @Nullable Object> properties = original.properties();
        String adminQueue = String.valueOf(properties.get(PropertyNames.ADMIN_QUEUE));
        Requests.NAMES.forEach(properties::remove);
        properties.put(PropertyNames.DEAD_LETTER, false); // Left out, it would mean yes for a persistent message.
        var about = new CorrelationId.Text(original.id().toString());
        int flags = (original.persistent() ? Layout.FLAG_PERSISTENT : 0) | Layout.FLAG_NO_DEAD_LETTER;
        return new MessageWriter(adminQueue, about, original.destination(), original.type(), properties)
                .write(
                        new MessageWriter.Fixed(id, flags, original.priority(), timestamp, 0, 0),
                        withBody ? original.bodyType() : BodyType.NONE,
                        withBody ? original.body() : null);
    }
}
