package dev.lanner.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Appends fields to an array that grows as needed. {@link Decoder} reads them back. */
public final class Encoder {
    private ByteBuffer buffer;

    public Encoder(int capacity) {
        buffer = ByteBuffer.allocate(capacity);
    }

    public Encoder int8(int value) {
        room(1).put((byte) value);
        return this;
    }

    public Encoder bool(boolean value) {
        return int8(value ? 1 : 0);
    }

    /** A constant, by its place in its enum. */
    @SuppressWarnings("EnumOrdinal") // Each such enum says that its order is fixed.
    public Encoder oneOf(Enum<?> value) {
        return int8(value.ordinal());
    }

    public Encoder int32(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Encoder int64(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    /** Seven bits to a byte, lowest first, so that small numbers are short. */
    public Encoder number(long value) {
        ByteBuffer out = room(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
        return this;
    }

    public Encoder uuid(UUID value) {
        return int64(value.getMostSignificantBits()).int64(value.getLeastSignificantBits());
    }

    /** The bytes alone, with no length. */
    public Encoder raw(byte[] source, int offset, int length) {
        room(length).put(source, offset, length);
        return this;
    }

    public Encoder bytes(byte[] value) {
        return number(value.length).raw(value, 0, value.length);
    }

    public Encoder text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public <T> Encoder list(Collection<T> values, BiConsumer<T, Encoder> element) {
        number(values.size());
        for (T value : values) {
            element.accept(value, this);
        }
        return this;
    }

    /** Fills in a length or checksum that was not known when its place was written. */
    public void int32At(int offset, int value) {
        buffer.putInt(offset, value);
    }

    public int size() {
        return buffer.position();
    }

    /** The array behind this encoder, valid up to {@link #size} and until the next append. */
    public byte[] array() {
        return buffer.array();
    }

    public byte[] toBytes() {
        return Arrays.copyOf(array(), size());
    }

    public void clear() {
        buffer.clear();
    }

    private ByteBuffer room(int length) {
        if (buffer.remaining() < length) {
            int capacity = Math.max(Math.addExact(size(), length), buffer.capacity() * 2);
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
        return buffer;
    }
}
