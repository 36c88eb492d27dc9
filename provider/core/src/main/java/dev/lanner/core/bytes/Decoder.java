package dev.lanner.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/**
 * Reads what {@link Encoder} wrote. The input is not trusted: a bad field throws {@link ErrorCode#MALFORMED}, and no
 * length is believed beyond the bytes that are there.
 */
public final class Decoder {
    private final ByteBuffer buffer;

    /** Reads from the buffer's position to its limit, and advances the position. */
    public Decoder(ByteBuffer buffer) {
        this.buffer = buffer;
    }

    public Decoder(byte[] bytes) {
        this(ByteBuffer.wrap(bytes));
    }

    /** One byte, from 0 to 255. */
    public int int8() {
        return need(1).get() & 0xFF;
    }

    public boolean bool() {
        return int8() != 0;
    }

    public <E extends Enum<E>> E oneOf(E[] constants) {
        int place = int8();
        if (place >= constants.length) {
            throw malformed("no " + constants[0].getDeclaringClass().getSimpleName() + " has code " + place);
        }
        return constants[place];
    }

    public int int32() {
        return need(Integer.BYTES).getInt();
    }

    public long int64() {
        return need(Long.BYTES).getLong();
    }

    public long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = int8();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw malformed("a number is longer than 10 bytes");
    }

    /** A {@link #number} from 0 to {@link Integer#MAX_VALUE}. */
    public int count() {
        long value = number();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw malformed("the count " + value + " is out of range");
        }
        return (int) value;
    }

    public UUID uuid() {
        return new UUID(int64(), int64());
    }

    public byte[] raw(int length) {
        need(length);
        byte[] value = new byte[length];
        buffer.get(value);
        return value;
    }

    public byte[] bytes() {
        return raw(count());
    }

    public String text() {
        byte[] bytes = bytes();
        String text = new String(bytes, UTF_8);
        // The JDK puts U+FFFD in the place of bad bytes, which would make different names the same.
        if (text.indexOf(0xFFFD) >= 0 && !Arrays.equals(text.getBytes(UTF_8), bytes)) {
            throw malformed("a text is not UTF-8");
        }
        return text;
    }

    /** The {@link #count} of a list whose elements take at least a byte each, so it is safe to allocate for. */
    public int size() {
        int size = count();
        need(size);
        return size;
    }

    public <T> List<T> list(Function<Decoder, T> element) {
        int size = size();
        List<T> values = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            values.add(element.apply(this));
        }
        return values;
    }

    public void skip(int length) {
        need(length).position(position() + length);
    }

    public int position() {
        return buffer.position();
    }

    public int remaining() {
        return buffer.remaining();
    }

    public static LannerException malformed(String cause) {
        return new LannerException(ErrorCode.MALFORMED, "Malformed data: " + cause + ".");
    }

    private ByteBuffer need(int length) {
        if (length < 0 || buffer.remaining() < length) {
            throw malformed("a field needs " + length + " bytes, but " + buffer.remaining() + " remain");
        }
        return buffer;
    }
}
