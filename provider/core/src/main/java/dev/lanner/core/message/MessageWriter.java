package dev.lanner.core.message;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays a message out, in an array of exactly its size. */
final class MessageWriter {
    private static final int FIELD_OVERHEAD = 1 + Integer.BYTES;
    private static final int ARRAY_BYTES_MAX = Integer.MAX_VALUE - 8;

    private final @Nullable ByteBuffer destination;
    private final @Nullable ByteBuffer correlation;
    private final int correlationTag;
    private final @Nullable ByteBuffer replyTo;
    private final @Nullable ByteBuffer type;
    private final @Nullable ByteBuffer properties;

    /** The header that has a fixed place, apart from what the body decides. */
    record Fixed(MessageId id, int flags, int priority, long timestamp, long timeToLiveMillis, long delayMillis) {}

    MessageWriter(
            @Nullable String destination,
            @Nullable CorrelationId correlationId,
            @Nullable String replyTo,
            @Nullable String type,
            Map<String, ? extends @Nullable Object> properties) {
        this.destination = text(destination);
        correlation = correlationId == null ? null : ByteBuffer.wrap(correlationId.bytes());
        correlationTag = correlationId instanceof CorrelationId.Bytes
                ? Layout.TAG_CORRELATION_BYTES
                : Layout.TAG_CORRELATION_TEXT;
        this.replyTo = text(replyTo);
        this.type = text(type);
        this.properties = properties.isEmpty() ? null : Values.encode(properties);
    }

    long bodyOffset() {
        return Layout.FIELDS_AT + size(destination) + size(correlation) + size(replyTo) + size(type) + size(properties);
    }

    byte[] write(Fixed fixed, BodyType bodyType, @Nullable ByteBuffer body) {
        long size = bodyOffset() + (body == null ? 0 : body.remaining());
        if (size > ARRAY_BYTES_MAX) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The message was not sent: its " + size + " bytes do not fit in an array. Split it.");
        }
        Encoder out = new Encoder((int) size)
                .int8(Layout.VERSION)
                .int8(fixed.flags() | (body == null ? 0 : Layout.FLAG_HAS_BODY))
                .int8(fixed.priority())
                .int8(bodyType.code())
                .int32((int) bodyOffset())
                .uuid(fixed.id().manager())
                .int64(fixed.id().counter())
                .int64(fixed.timestamp())
                .int64(fixed.timeToLiveMillis())
                .int64(fixed.delayMillis());
        writeField(Layout.TAG_DESTINATION, destination, out);
        writeField(correlationTag, correlation, out);
        writeField(Layout.TAG_REPLY_TO, replyTo, out);
        writeField(Layout.TAG_TYPE, type, out);
        writeField(Layout.TAG_PROPERTIES, properties, out);
        if (body != null) {
            write(body, out);
        }
        return out.array();
    }

    private static @Nullable ByteBuffer text(@Nullable String value) {
        return value == null ? null : ByteBuffer.wrap(Utf8.encode(value));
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
}
