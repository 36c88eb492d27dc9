package dev.lanner.core.message;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The headers and properties of a message that is about to be encoded. {@link MessageView} reads them back.
 *
 * @param timeToLiveMillis counted from the send, 0 for no limit, or {@link #EXPIRE_AT_ONCE}
 */
public record Envelope(
        MessageId id,
        QueueName destination,
        boolean persistent,
        int priority,
        long timestamp,
        long timeToLiveMillis,
        long deliveryDelayMillis,
        @Nullable CorrelationId correlationId,
        @Nullable QueueName replyTo,
        @Nullable String type,
        Map<String, ? extends @Nullable Object> properties) {

    /** MSMQ's time to be received of zero. */
    public static final long EXPIRE_AT_ONCE = Long.MIN_VALUE;

    public Envelope {
        if (priority < 0 || priority > Layout.PRIORITY_MAX) {
            throw invalid("its priority is " + priority + ". Use 0 to " + Layout.PRIORITY_MAX);
        }
        if ((timeToLiveMillis < 0 && timeToLiveMillis != EXPIRE_AT_ONCE) || deliveryDelayMillis < 0) {
            throw invalid("its time to live is " + timeToLiveMillis + " ms and its delivery delay "
                    + deliveryDelayMillis + " ms. Neither may be negative");
        }
    }

    /**
     * Also checks the properties that mean something to Lanner.
     *
     * @param body a heap buffer, whose position stays as it is; null for no body, which differs from an empty one
     */
    public EncodedMessage encode(BodyType bodyType, @Nullable ByteBuffer body) {
        return encodeSpelled(destination.toString(), replyTo == null ? null : replyTo.toString(), bodyType, body);
    }

    /** The same, with the destination and the reply-to as the sender spelled them. Each must parse to its name. */
    public EncodedMessage encodeSpelled(
            String destinationText, @Nullable String replyToText, BodyType bodyType, @Nullable ByteBuffer body) {
        var writer = new MessageWriter(destinationText, correlationId, replyToText, type, properties);
        if (writer.bodyOffset() > EncodedMessage.PART_BYTES_MAX) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The message was not sent: its headers and properties take " + writer.bodyOffset()
                            + " bytes, but the limit is " + EncodedMessage.PART_BYTES_MAX
                            + ". Move large values to the body.");
        }
        long lifetime = timeToLiveMillis == EXPIRE_AT_ONCE ? 1 : timeToLiveMillis;
        Requests requests = Requests.of(properties);
        var fixed = new MessageWriter.Fixed(id, flags(requests), priority, timestamp, lifetime, deliveryDelayMillis);
        int room = EncodedMessage.PART_BYTES_MAX - (int) writer.bodyOffset();
        if (body == null || body.remaining() <= room) {
            return new EncodedMessage(writer.write(fixed, bodyType, body), List.of(), requests);
        }
        byte[] head = writer.write(fixed, bodyType, body.slice(body.position(), room));
        return EncodedMessage.of(head, body.duplicate().position(body.position() + room), requests);
    }

    private int flags(Requests requests) {
        return (persistent ? Layout.FLAG_PERSISTENT : 0)
                | (Boolean.TRUE.equals(requests.deadLetter()) ? Layout.FLAG_DEAD_LETTER : 0)
                | (Boolean.FALSE.equals(requests.deadLetter()) ? Layout.FLAG_NO_DEAD_LETTER : 0)
                | (requests.needsProperties() ? Layout.FLAG_REQUESTS : 0)
                | (timeToLiveMillis == EXPIRE_AT_ONCE ? Layout.FLAG_EXPIRES_AT_ONCE : 0);
    }

    private static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, "The message was not sent: " + cause + ".");
    }
}
