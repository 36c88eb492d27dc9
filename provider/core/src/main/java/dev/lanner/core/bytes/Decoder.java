package dev.lanner.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;

/**
 * Reads what {@link Encoder} wrote. The input is not trusted: a bad field throws {@link ErrorCode#MALFORMED}, and no
 * length is believed beyond the bytes that are there.
 */
public final class Decoder {
    private final byte[] array;
    private final int end;
    private int position;

    public Decoder(byte[] array, int start, int end) {
        Objects.checkFromToIndex(start, end, array.length);
        this.array = array;
        this.end = end;
        position = start;
    }

    public Decoder(byte[] array) {
        this(array, 0, array.length);
    }

    /** Reads what remains in a heap buffer, whose position stays as it is. */
    public Decoder(ByteBuffer buffer) {
        this(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.arrayOffset() + buffer.limit());
    }

    /** One byte, from 0 to 255. */
    public int int8() {
        return array[take(1)] & 0xFF;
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
        return int32At(array, take(Integer.BYTES));
    }

    /** For a field whose place is fixed. */
    public static int int32At(byte[] array, int at) {
        return array[at] << 24 | (array[at + 1] & 0xFF) << 16 | (array[at + 2] & 0xFF) << 8 | (array[at + 3] & 0xFF);
    }

    public long int64() {
        return int64At(array, take(Long.BYTES));
    }

    public static long int64At(byte[] array, int at) {
        return (long) int32At(array, at) << Integer.SIZE | Integer.toUnsignedLong(int32At(array, at + Integer.BYTES));
    }

    public long number() {
        long value = 0;
        // With a counter, the JIT compiler would unroll this loop at each of its many call sites.
        for (long scale = 1; scale != 0; scale <<= 7) {
            int next = int8();
            value |= (next & 0x7F) * scale;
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
        int start = take(length);
        return Arrays.copyOfRange(array, start, position);
    }

    public byte[] bytes() {
        return raw(count());
    }

    public String text() {
        int length = count();
        if (length == 0) {
            return "";
        }
        byte[] bytes = raw(length);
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
        take(length);
    }

    /** The place in the array. */
    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    public static LannerException malformed(String cause) {
        return new LannerException(ErrorCode.MALFORMED, "Malformed data: " + cause + ".");
    }

    /** Steps over a field, and returns where it starts. */
    private int take(int length) {
        need(length);
        position += length;
        return position - length;
    }

    private void need(int length) {
        if (length < 0 || remaining() < length) {
            throw malformed("a field needs " + length + " bytes, but " + remaining() + " remain");
        }
    }
}
