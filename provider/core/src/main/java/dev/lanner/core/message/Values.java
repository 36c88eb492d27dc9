package dev.lanner.core.message;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The typed values of properties, map bodies and stream bodies: null, a boxed primitive, a String or a byte[]. */
public final class Values {
    private static final int NULL = 0;
    private static final int BOOLEAN = 1;
    private static final int BYTE = 2;
    private static final int SHORT = 3;
    private static final int INT = 4;
    private static final int LONG = 5;
    private static final int FLOAT = 6;
    private static final int DOUBLE = 7;
    private static final int TEXT = 8;
    private static final int CHAR = 9;
    private static final int BYTES = 10;

    private static final int ENTRY_BYTES_TYPICAL = 32;

    private Values() {}

    /** A map body, or the properties of a message. */
    public static ByteBuffer encode(Map<String, ? extends @Nullable Object> entries) {
        Encoder out = new Encoder(entries.size() * ENTRY_BYTES_TYPICAL);
        entries.forEach((name, value) -> write(value, writeRun(Utf8.encode(name), out)));
        return ByteBuffer.wrap(out.array(), 0, out.size());
    }

    /** A stream body. */
    public static ByteBuffer encode(List<? extends @Nullable Object> values) {
        Encoder out = new Encoder(values.size() * ENTRY_BYTES_TYPICAL);
        values.forEach(value -> write(value, out));
        return ByteBuffer.wrap(out.array(), 0, out.size());
    }

    static Map<String, @Nullable Object> readMap(byte[] bytes, int from, int to) {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        for (int at = from; at < to; ) {
            int valueAt = Layout.skipRun(bytes, at, to);
            int next = skip(bytes, valueAt, to);
            entries.put(Utf8.decode(bytes, at + Integer.BYTES, valueAt), read(bytes, valueAt, next));
            at = next;
        }
        return entries;
    }

    static List<@Nullable Object> readList(byte[] bytes, int from, int to) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int at = from; at < to; ) {
            int next = skip(bytes, at, to);
            values.add(read(bytes, at, next));
            at = next;
        }
        return values;
    }

    /** Of a map's entries or a stream's values, up to the first that is malformed. */
    static int count(byte[] bytes, int from, int to, boolean named) {
        int count = 0;
        try {
            for (int at = from; at < to; count++) {
                at = skip(bytes, named ? Layout.skipRun(bytes, at, to) : at, to);
            }
        } catch (LannerException malformed) {
            // Whoever decodes the body stops here too, and reports it.
        }
        return count;
    }

    /** Decodes one entry of a map. If a sender repeated a name the last one counts, as in {@link #readMap}. */
    static @Nullable Object find(byte[] name, byte[] bytes, int from, int to) {
        int found = -1;
        for (int at = from; at < to; ) {
            int valueAt = Layout.skipRun(bytes, at, to);
            if (Arrays.equals(bytes, at + Integer.BYTES, valueAt, name, 0, name.length)) {
                found = valueAt;
            }
            at = skip(bytes, valueAt, to);
        }
        return found < 0 ? null : read(bytes, found, skip(bytes, found, to));
    }

    static void checkProperties(byte[] bytes, int from, int to) {
        for (int at = from; at < to; ) {
            int valueAt = Layout.skipRun(bytes, at, to);
            Utf8.check(bytes, at + Integer.BYTES, valueAt);
            at = skip(bytes, valueAt, to);
            if (bytes[valueAt] == TEXT) {
                Utf8.check(bytes, valueAt + 1 + Integer.BYTES, at);
            }
        }
    }

    private static void write(@Nullable Object value, Encoder out) {
        if (value == null) {
            out.int8(NULL);
        } else if (value instanceof String text) {
            writeRun(Utf8.encode(text), out.int8(TEXT));
        } else if (value instanceof Integer number) {
            out.int8(INT).int32(number);
        } else if (value instanceof Long number) {
            out.int8(LONG).int64(number);
        } else if (value instanceof Boolean truth) {
            out.int8(BOOLEAN).bool(truth);
        } else if (value instanceof Double number) {
            out.int8(DOUBLE).int64(Double.doubleToRawLongBits(number));
        } else if (value instanceof Float number) {
            out.int8(FLOAT).int32(Float.floatToRawIntBits(number));
        } else if (value instanceof Byte number) {
            out.int8(BYTE).int8(number);
        } else if (value instanceof Short number) {
            out.int8(SHORT).int8(number >> 8).int8(number);
        } else if (value instanceof Character character) {
            out.int8(CHAR).int8(character >> 8).int8(character);
        } else if (value instanceof byte[] bytes) {
            writeRun(bytes, out.int8(BYTES));
        } else {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The message was not sent: it holds a " + value.getClass().getTypeName()
                            + ". Use a boxed primitive, a String or a byte[].");
        }
    }

    private static Encoder writeRun(byte[] bytes, Encoder out) {
        return out.int32(bytes.length).raw(bytes);
    }

    /** Steps over the value at {@code at}, which must end by {@code limit}. */
    private static int skip(byte[] bytes, int at, int limit) {
        int start = Layout.skip(at, 1, limit);
        return switch (bytes[at]) {
            case NULL -> start;
            case BOOLEAN, BYTE -> Layout.skip(start, Byte.BYTES, limit);
            case SHORT, CHAR -> Layout.skip(start, Short.BYTES, limit);
            case INT, FLOAT -> Layout.skip(start, Integer.BYTES, limit);
            case LONG, DOUBLE -> Layout.skip(start, Long.BYTES, limit);
            case TEXT, BYTES -> Layout.skipRun(bytes, start, limit);
            default -> throw Decoder.malformed("a message has a value of the unknown type " + bytes[at]);
        };
    }

    /** Decodes a value that {@link #skip} has measured. */
    private static @Nullable Object read(byte[] bytes, int at, int end) {
        int start = at + 1;
        return switch (bytes[at]) {
            case BOOLEAN -> bytes[start] != 0;
            case BYTE -> bytes[start];
            case SHORT -> (short) int16(bytes, start);
            case CHAR -> (char) int16(bytes, start);
            case INT -> Decoder.int32At(bytes, start);
            case LONG -> Decoder.int64At(bytes, start);
            case FLOAT -> Float.intBitsToFloat(Decoder.int32At(bytes, start));
            case DOUBLE -> Double.longBitsToDouble(Decoder.int64At(bytes, start));
            case TEXT -> Utf8.decode(bytes, start + Integer.BYTES, end);
            case BYTES -> Arrays.copyOfRange(bytes, start + Integer.BYTES, end);
            default -> null;
        };
    }

    private static int int16(byte[] bytes, int at) {
        return (bytes[at] << 8) | (bytes[at + 1] & 0xFF);
    }
}
