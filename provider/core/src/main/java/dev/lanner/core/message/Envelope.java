package dev.lanner.core.message;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Frame;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The headers and properties of a message that is about to be encoded. {@link MessageView} reads them back.
 *
 * @param timeToLiveMillis counted from the send, or 0 for no limit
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

    private static final int FIELD_OVERHEAD = 1 + Integer.BYTES;
    private static final int ARRAY_BYTES_MAX = Integer.MAX_VALUE - 8;

    public Envelope {
        if (priority < 0 || priority > Layout.PRIORITY_MAX) {
            throw invalid("its priority is " + priority + ". Use 0 to " + Layout.PRIORITY_MAX);
        }
        if (timeToLiveMillis < 0 || deliveryDelayMillis < 0) {
            throw invalid("its time to live is " + timeToLiveMillis + " ms and its delivery delay "
                    + deliveryDelayMillis + " ms. Neither may be negative");
        }
    }

    /**
     * The whole message, in an array of exactly its size.
     *
     * @param body a heap buffer, whose position stays as it is; null for no body, which differs from an empty one
     */
    public byte[] encode(BodyType bodyType, @Nullable ByteBuffer body) {
        ByteBuffer destinationField = text(destination);
        ByteBuffer correlationField = correlationId == null ? null : ByteBuffer.wrap(correlationId.bytes());
        ByteBuffer replyToField = text(replyTo);
        ByteBuffer typeField = text(type);
        ByteBuffer propertiesField = properties.isEmpty() ? null : Values.encode(properties);
        long bodyOffset = Layout.FIELDS_AT
                + size(destinationField)
                + size(correlationField)
                + size(replyToField)
                + size(typeField)
                + size(propertiesField);
        long size = bodyOffset + (body == null ? 0 : body.remaining());
        checkSize(bodyOffset, size);

        Encoder out = new Encoder((int) size)
                .int8(Layout.VERSION)
                .int8((persistent ? Layout.FLAG_PERSISTENT : 0)
                        | (body == null ? 0 : Layout.FLAG_HAS_BODY)
                        | deadLetterFlag())
                .int8(priority)
                .int8(bodyType.code())
                .int32((int) bodyOffset)
                .uuid(id.manager())
                .int64(id.counter())
                .int64(timestamp)
                .int64(timeToLiveMillis)
                .int64(deliveryDelayMillis);
        boolean binary = correlationId instanceof CorrelationId.Bytes;
        writeField(Layout.TAG_DESTINATION, destinationField, out);
        writeField(binary ? Layout.TAG_CORRELATION_BYTES : Layout.TAG_CORRELATION_TEXT, correlationField, out);
        writeField(Layout.TAG_REPLY_TO, replyToField, out);
        writeField(Layout.TAG_TYPE, typeField, out);
        writeField(Layout.TAG_PROPERTIES, propertiesField, out);
        if (body != null) {
            write(body, out);
        }
        return out.array();
    }

    /** Text other than true or false is refused, because reading a slip as false would let a message be dropped. */
    private int deadLetterFlag() {
        Object asked = properties.get(PropertyNames.DEAD_LETTER);
        if (asked == null) {
            return 0;
        }
        String text = asked.toString();
        if (text.equalsIgnoreCase("true")) {
            return Layout.FLAG_DEAD_LETTER;
        }
        if (text.equalsIgnoreCase("false")) {
            return Layout.FLAG_NO_DEAD_LETTER;
        }
        throw invalid("its property " + PropertyNames.DEAD_LETTER + " is " + Quoted.of(text) + ". Use true or false");
    }

    private static void checkSize(long bodyOffset, long size) {
        if (bodyOffset > Frame.PART_BYTES_MAX) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The message was not sent: its headers and properties take " + bodyOffset
                            + " bytes, but the limit is " + Frame.PART_BYTES_MAX + ". Move large values to the body.");
        }
        if (size > ARRAY_BYTES_MAX) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The message was not sent: its " + size + " bytes do not fit in an array. Split it.");
        }
    }

    private static @Nullable ByteBuffer text(@Nullable Object value) {
        return value == null ? null : ByteBuffer.wrap(Utf8.encode(value.toString()));
    }

    private static long size(@Nullable ByteBuffer field) {
        return field == null ? 0 : FIELD_OVERHEAD + (long) field.remaining();
    }

    private static void writeField(int tag, @Nullable ByteBuffer field, Encoder out) {
        if (field != null) {
            write(field, out.int8(tag).int32(field.remaining()));
        }
    }

    private static void write(ByteBuffer bytes, Encoder out) {
        out.raw(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }

    private static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, "The message was not sent: " + cause + ".");
    }
}
