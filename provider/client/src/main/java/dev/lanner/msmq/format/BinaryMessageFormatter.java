package dev.lanner.msmq.format;

import dev.lanner.msmq.format.Failures.Misfit;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bodies of .NET's {@code BinaryMessageFormatter} that hold one string, number, boolean, character, date, duration
 * or GUID. Any other reads as its own bytes: no object is ever made from the class names in a body.
 *
 * <pre>{@code
 * Object value = new BinaryMessageFormatter().read(body, Object.class);
 * if (value instanceof byte[] dotNetObjects) {
 *     archive(dotNetObjects);
 * }
 * }</pre>
 */
public final class BinaryMessageFormatter implements MessageFormatter {
    private static final int BODY_TYPE = 768;

    /** MS-NRBF's header record: root object 1, no headers, version 1.0. */
    private static final byte[] HEADER = HexFormat.of().parseHex("0001000000ffffffff0100000000000000");

    private static final int ROOT_ID = 1;
    private static final byte SYSTEM_CLASS = 4;
    private static final byte STRING = 6;
    private static final byte END = 11;

    /** A record's type and id, the longest length of a string, and the end. */
    private static final int FRAMING_BYTES_MAX = 1 + 4 + 5 + 1;

    @Override
    public FormattedBody write(@Nullable Object value) {
        if (value == null) {
            throw Failures.unwritable("a .NET binary body cannot be null. Give the message a value.");
        }
        try {
            return value instanceof String text
                    ? stream(STRING, BinaryValue.utf8(text))
                    : stream(SYSTEM_CLASS, BinaryValue.encode(value));
        } catch (Misfit e) {
            throw Failures.unwritable(e.reason(), e);
        }
    }

    @Override
    public boolean canRead(FormattedBody body) {
        return body.bodyType() == BODY_TYPE;
    }

    @Override
    public <T> @Nullable T read(FormattedBody body, Class<T> type) {
        if (!canRead(body)) {
            throw Failures.unreadable("its body type is %d, but a .NET binary body has %d. Use the sender's formatter."
                    .formatted(body.bodyType(), BODY_TYPE));
        }
        Optional<Object> value = type == byte[].class ? Optional.empty() : decode(Values.littleEndian(body.bytes()));
        if (value.isEmpty() && !type.isAssignableFrom(byte[].class)) {
            throw Failures.unreadable("it holds no string or primitive, and .NET objects are never created."
                    + " Ask for byte[], or have the sender use XmlMessageFormatter.");
        }
        return Values.as(value.orElseGet(() -> body.bytes().clone()), type);
    }

    private static FormattedBody stream(byte record, byte[] content) {
        byte[] bytes = new byte[HEADER.length + FRAMING_BYTES_MAX + content.length];
        ByteBuffer out = Values.littleEndian(bytes);
        out.put(HEADER).put(record).putInt(ROOT_ID);
        if (record == STRING) {
            putLength(out, content.length);
        }
        out.put(content).put(END);
        return new FormattedBody(BODY_TYPE, Arrays.copyOf(bytes, out.position()));
    }

    private static Optional<Object> decode(ByteBuffer in) {
        try {
            byte[] header = new byte[HEADER.length];
            in.get(header);
            byte record = in.get();
            if (!Arrays.equals(header, HEADER)
                    || (record != STRING && record != SYSTEM_CLASS)
                    || in.getInt() != ROOT_ID) {
                return Optional.empty();
            }
            Optional<Object> value = record == STRING
                    ? Optional.of(BinaryValue.text(in, length(in)))
                    : BinaryValue.describedAt(in).map(kind -> kind.read(in));
            if (value.isPresent() && (in.get() != END || in.hasRemaining())) {
                throw new Misfit("more follows its value than the end of the stream. Check what the sender wrote.");
            }
            return value;
        } catch (BufferUnderflowException e) {
            throw Failures.unreadable("it ends early, after " + in.limit() + " bytes. Check what the sender wrote.", e);
        } catch (Misfit e) {
            throw Failures.unreadable(e.reason(), e);
        }
    }

    /** Seven bits a byte, lowest first. The high bit says that more follow. */
    private static void putLength(ByteBuffer out, int length) {
        int rest = length;
        for (; rest > 0x7F; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
    }

    private static int length(ByteBuffer in) {
        long length = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte group = in.get();
            length |= (group & 0x7FL) << shift;
            if (group >= 0) {
                return (int) Math.min(length, Integer.MAX_VALUE);
            }
        }
        throw new Misfit("its string has no valid length. Check what the sender wrote.");
    }
}
