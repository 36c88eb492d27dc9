package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.translating;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.Utf8;
import dev.lanner.core.message.Values;
import dev.lanner.msmq.format.ActiveXMessageFormatter;
import dev.lanner.msmq.format.BinaryMessageFormatter;
import dev.lanner.msmq.format.BodyFormatException;
import dev.lanner.msmq.format.FormattedBody;
import dev.lanner.msmq.format.MessageFormatter;
import dev.lanner.msmq.format.XmlMessageFormatter;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A body as it travels.
 *
 * @param kind the type of JMS message that it makes
 * @param bytes shared and never changed; null for no body
 * @param bodyType MSMQ's number, or null for a body in one of JMS's own forms
 */
record Body(
        BodyType kind, @Nullable ByteBuffer bytes, @Nullable Integer bodyType) {
    /** Loaded on first use, so that text and bytes need no formatter. */
    private static final class Stock {
        static final MessageFormatter XML = new XmlMessageFormatter(
                String.class, Boolean.class, Short.class, Integer.class, Long.class, Float.class, Double.class);
        static final List<MessageFormatter> BY_BODY_TYPE =
                List.of(new BinaryMessageFormatter(), new ActiveXMessageFormatter());
    }

    /** Without a formatter, text, bytes and maps take JMS's forms, and anything else is .NET's XML. */
    static Body write(@Nullable Object value, @Nullable MessageFormatter formatter) {
        if (value == null && formatter == null) {
            return new Body(BodyType.NONE, null, null);
        }
        if (formatter == null && value instanceof String text) {
            return new Body(BodyType.TEXT, ByteBuffer.wrap(translating(() -> Utf8.encode(text))), null);
        }
        if (formatter == null && value instanceof byte[] array) {
            return new Body(BodyType.BYTES, ByteBuffer.wrap(array), null);
        }
        if (formatter == null && value instanceof Map<?, ?> map) {
            return new Body(BodyType.MAP, translating(() -> Values.encode(named(map))), null);
        }
        FormattedBody formatted = (formatter == null ? Stock.XML : formatter).write(value);
        return new Body(BodyType.BYTES, ByteBuffer.wrap(formatted.bytes()), formatted.bodyType());
    }

    static byte[] copy(@Nullable ByteBuffer bytes) {
        if (bytes == null) {
            return new byte[0];
        }
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(bytes.position(), copy);
        return copy;
    }

    /** {@code natural} decodes the body as JMS would. */
    <T> @Nullable T read(Class<T> type, @Nullable MessageFormatter formatter, Supplier<@Nullable Object> natural) {
        if (bytes == null) {
            return null;
        }
        if (bodyType != null && (formatter != null || kind == BodyType.BYTES)) {
            FormattedBody formatted = new FormattedBody(bodyType, copy(bytes));
            return formatter == null ? readUnaided(formatted, type) : formatter.read(formatted, type);
        }
        boolean flat = kind == BodyType.TEXT || kind == BodyType.BYTES;
        if (flat && formatter != null && type == Object.class) {
            FormattedBody formatted = new FormattedBody(0, copy(bytes));
            if (formatter.canRead(formatted)) {
                return formatter.read(formatted, type);
            }
        }
        Object value = natural.get();
        if (value == null || type.isInstance(value)) {
            return type.cast(value);
        }
        if (flat && type == byte[].class) {
            return type.cast(copy(bytes));
        }
        if (flat) { // A JMS sender may have written XML or JSON itself.
            return (formatter == null ? Stock.XML : formatter).read(new FormattedBody(0, copy(bytes)), type);
        }
        throw mismatch(value, type);
    }

    static BodyFormatException mismatch(Object value, Class<?> wanted) {
        return new BodyFormatException("The body is a %s, which cannot be read as a %s."
                .formatted(value.getClass().getTypeName(), wanted.getTypeName()));
    }

    /** What no stock formatter recognises stays bytes. */
    private static <T> @Nullable T readUnaided(FormattedBody body, Class<T> type) {
        for (MessageFormatter formatter : Stock.BY_BODY_TYPE) {
            if (formatter.canRead(body)) {
                return formatter.read(body, type);
            }
        }
        boolean staysBytes = type == byte[].class || (type == Object.class && !Stock.XML.canRead(body));
        return staysBytes ? type.cast(body.bytes()) : Stock.XML.read(body, type);
    }

    private static Map<String, @Nullable Object> named(Map<?, ?> map) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        map.forEach((key, value) -> {
            if (!(key instanceof String name)) {
                throw new BodyFormatException(
                        "The keys of a map body must be strings. Set a formatter for other maps.");
            }
            named.put(name, value);
        });
        return named;
    }
}
