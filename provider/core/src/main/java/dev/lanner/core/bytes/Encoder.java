package dev.lanner.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Appends fields to an array that grows as needed. {@link Decoder} reads them back. */
public final class Encoder {
    // A ByteBuffer's checks would be inlined into every field of every frame, which keeps the JIT compiler busy for
    // seconds.
    private byte[] array;
    private int size;

    public Encoder(int capacity) {
        array = new byte[capacity];
    }

    public Encoder int8(int value) {
        makeRoom(1);
        array[size++] = (byte) value;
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
        makeRoom(Integer.BYTES);
        int32At(size, value);
        size += Integer.BYTES;
        return this;
    }

    public Encoder int64(long value) {
        makeRoom(Long.BYTES);
        int32At(size, (int) (value >> Integer.SIZE));
        int32At(size + Integer.BYTES, (int) value);
        size += Long.BYTES;
        return this;
    }

    /** Seven bits to a byte, lowest first, so that small numbers are short. */
    public Encoder number(long value) {
        makeRoom(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            array[size++] = (byte) (rest | 0x80);
        }
        array[size++] = (byte) rest;
        return this;
    }

    public Encoder uuid(UUID value) {
        return int64(value.getMostSignificantBits()).int64(value.getLeastSignificantBits());
    }

    /** The bytes alone, with no length. */
    public Encoder raw(byte[] source, int offset, int length) {
        makeRoom(length);
        System.arraycopy(source, offset, array, size, length);
        size += length;
        return this;
    }

    public Encoder raw(byte[] source) {
        return raw(source, 0, source.length);
    }

    public Encoder bytes(byte[] value) {
        return number(value.length).raw(value);
    }

    public Encoder text(String value) {
        return value.isEmpty() ? int8(0) : bytes(value.getBytes(UTF_8));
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
        array[offset] = (byte) (value >> 24);
        array[offset + 1] = (byte) (value >> 16);
        array[offset + 2] = (byte) (value >> 8);
        array[offset + 3] = (byte) value;
    }

    public int size() {
        return size;
    }

    /** The array behind this encoder, valid up to {@link #size} and until the next append. */
    public byte[] array() {
        return array;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(array, size);
    }

    public void clear() {
        size = 0;
    }

    /** Spares the appends of so many bytes the copies of growing by steps. */
    public void makeRoom(int length) {
        if (array.length - size < length) {
            grow(length);
        }
    }

    private void grow(int length) {
        array = Arrays.copyOf(array, Math.max(Math.addExact(size, length), array.length * 2));
    }
}
