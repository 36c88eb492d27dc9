package dev.lanner.jms.message;

import jakarta.jms.MessageFormatException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Jakarta Messaging's table of which type reads as which. Null reads as {@code valueOf} reads a null String. */
final class Conversions {
    private Conversions() {}

    static boolean asBoolean(@Nullable Object value) throws MessageFormatException {
        return value instanceof Boolean truth ? truth : Boolean.parseBoolean(text(value, "boolean"));
    }

    static byte asByte(@Nullable Object value) throws MessageFormatException {
        return value instanceof Byte number ? number : Byte.parseByte(wholeText(value, "byte"));
    }

    static short asShort(@Nullable Object value) throws MessageFormatException {
        if (value instanceof Short || value instanceof Byte) {
            return ((Number) value).shortValue();
        }
        return Short.parseShort(wholeText(value, "short"));
    }

    static int asInt(@Nullable Object value) throws MessageFormatException {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).intValue();
        }
        return Integer.parseInt(wholeText(value, "int"));
    }

    static long asLong(@Nullable Object value) throws MessageFormatException {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        return Long.parseLong(wholeText(value, "long"));
    }

    static float asFloat(@Nullable Object value) throws MessageFormatException {
        return value instanceof Float number ? number : Float.parseFloat(fractionText(value, "float"));
    }

    static double asDouble(@Nullable Object value) throws MessageFormatException {
        if (value instanceof Double || value instanceof Float) {
            return ((Number) value).doubleValue();
        }
        return Double.parseDouble(fractionText(value, "double"));
    }

    static char asChar(@Nullable Object value) throws MessageFormatException {
        if (value instanceof Character character) {
            return character;
        }
        if (value == null) {
            throw new NullPointerException(missing("char"));
        }
        throw mismatch(value, "char");
    }

    static @Nullable String asString(@Nullable Object value) throws MessageFormatException {
        if (value instanceof byte[]) {
            throw mismatch(value, "String");
        }
        return value == null ? null : value.toString();
    }

    /** The array itself, not a copy. */
    static byte @Nullable [] asBytes(@Nullable Object value) throws MessageFormatException {
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        }
        throw mismatch(value, "byte[]");
    }

    static boolean isPropertyValue(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof Double
                || value instanceof Float
                || value instanceof Short
                || value instanceof Byte;
    }

    /** A copy of a value on its way into or out of a map or stream body. */
    static @Nullable Object copyOfBodyValue(@Nullable Object value) throws MessageFormatException {
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        if (value == null || value instanceof Character || isPropertyValue(value)) {
            return value;
        }
        throw notBodyValue(value);
    }

    /** Refuses a range that passes the end, which {@link Arrays#copyOfRange} alone would pad with zeros. */
    static byte[] slice(byte[] bytes, int offset, int length) {
        return Arrays.copyOfRange(bytes, Objects.checkFromIndexSize(offset, length, bytes.length), offset + length);
    }

    static MessageFormatException notBodyValue(Object value) {
        return new MessageFormatException(
                "This body cannot hold a " + value.getClass().getTypeName()
                        + ". Use a boxed primitive, a String or a byte[], or send an ObjectMessage.");
    }

    private static @Nullable String text(@Nullable Object value, String wanted) throws MessageFormatException {
        if (value == null || value instanceof String) {
            return (String) value;
        }
        throw mismatch(value, wanted);
    }

    private static String wholeText(@Nullable Object value, String wanted) throws MessageFormatException {
        String text = text(value, wanted);
        if (text == null) {
            throw new NumberFormatException(missing(wanted));
        }
        return text;
    }

    private static String fractionText(@Nullable Object value, String wanted) throws MessageFormatException {
        String text = text(value, wanted);
        if (text == null) {
            throw new NullPointerException(missing(wanted));
        }
        return text;
    }

    private static String missing(String wanted) {
        return "A missing or null value cannot be read as " + wanted + ".";
    }

    private static MessageFormatException mismatch(Object value, String wanted) {
        return new MessageFormatException(
                "A value of type " + value.getClass().getSimpleName() + " cannot be read as " + wanted + ".");
    }
}
