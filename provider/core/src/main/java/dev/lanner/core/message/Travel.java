package dev.lanner.core.message;

import dev.lanner.core.name.QueueName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a message that matter only once it goes on, to another queue or another queue manager. */
public final class Travel {
    private static final byte[] TRACE = Utf8.encode(PropertyNames.TRACE);
    private static final byte[] TIME_TO_REACH_QUEUE = Utf8.encode(PropertyNames.TIME_TO_REACH_QUEUE);
    private static final byte[] ADMIN_QUEUE = Utf8.encode(PropertyNames.ADMIN_QUEUE);
    private static final byte[] UNCHECKED_DESTINATION = Utf8.encode(PropertyNames.UNCHECKED_DESTINATION);

    private Travel() {}

    public static boolean isTraced(MessageView message) {
        return Boolean.parseBoolean(String.valueOf(message.property(TRACE)));
    }

    /** {@link Long#MAX_VALUE} if it has none. The sender's client has refused any that is not a number. */
    public static long timeToReachQueueMillis(MessageView message) {
        Object millis = message.property(TIME_TO_REACH_QUEUE);
        return millis == null ? Long.MAX_VALUE : parse(millis.toString());
    }

    /** The first part, with the queues for replies and receipts named so that they mean the same anywhere. */
    public static byte[] withNamesAt(String host, byte[] head) {
        MessageView message = MessageView.of(head);
        String replyTo = message.replyTo();
        Object adminQueue = message.property(ADMIN_QUEUE);
        if (replyTo == null && adminQueue == null) {
            return head;
        }
        Map<String, @Nullable Object> properties = message.properties();
        if (adminQueue != null) {
            properties.put(
                    PropertyNames.ADMIN_QUEUE,
                    QueueName.parse(adminQueue.toString()).seenFromOutside(host).toString());
        }
        return rewritten(
                head,
                replyTo == null
                        ? null
                        : QueueName.parse(replyTo).seenFromOutside(host).toString(),
                properties);
    }

    public static boolean hasUncheckedDestination(MessageView message) {
        return Boolean.TRUE.equals(message.property(UNCHECKED_DESTINATION));
    }

    /** The first part, with {@link PropertyNames#UNCHECKED_DESTINATION} set. */
    public static byte[] withUncheckedDestination(byte[] head) {
        MessageView message = MessageView.of(head);
        Map<String, @Nullable Object> properties = message.properties();
        properties.put(PropertyNames.UNCHECKED_DESTINATION, true);
        return rewritten(head, message.replyTo(), properties);
    }

    private static byte[] rewritten(byte[] head, @Nullable String replyTo, Map<String, @Nullable Object> properties) {
        MessageView message = MessageView.of(head);
        var fixed = new MessageWriter.Fixed(
                message.id(),
                head[Layout.FLAGS_AT] & ~Layout.FLAG_HAS_BODY,
                message.priority(),
                message.timestamp(),
                message.timeToLiveMillis(),
                message.deliveryDelayMillis());
        return new MessageWriter(message.destination(), message.correlationId(), replyTo, message.type(), properties)
                .write(fixed, message.bodyType(), message.body());
    }

    private static long parse(String millis) {
        try {
            return Long.parseLong(millis);
        } catch (NumberFormatException notWhole) {
            return Long.MAX_VALUE;
        }
    }
}
