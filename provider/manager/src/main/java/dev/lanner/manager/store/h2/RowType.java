package dev.lanner.manager.store.h2;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.journal.Checksum;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.type.BasicDataType;

/** Stores a page's keys or values as one block with a checksum, since H2 checks only a page's position. */
public class RowType<T> extends BasicDataType<T> {
    /** For tables whose keys say it all. */
    public static final RowType<Boolean> NOTHING = new RowType<>((value, out) -> {}, in -> true, value -> 0);

    private final BiConsumer<T, Encoder> encoding;
    private final Function<Decoder, T> decoding;
    private final ToIntFunction<T> heapBytes;

    public RowType(BiConsumer<T, Encoder> encoding, Function<Decoder, T> decoding, ToIntFunction<T> heapBytes) {
        this.encoding = encoding;
        this.decoding = decoding;
        this.heapBytes = heapBytes;
    }

    @Override
    public int getMemory(T value) {
        return heapBytes.applyAsInt(value);
    }

    @Override
    public boolean isMemoryEstimationAllowed() {
        return false; // Sampling costs more than asking.
    }

    @Override
    public void write(WriteBuffer buffer, Object storage, int count) {
        T[] values = cast(storage);
        var out = new Encoder(64 * (count + 1));
        for (int i = 0; i < count; i++) {
            encoding.accept(values[i], out);
        }
        buffer.putInt(out.size()).putInt(Checksum.of(out.array(), 0, out.size()) ^ count);
        buffer.put(out.array(), 0, out.size());
    }

    @Override
    public void read(ByteBuffer buffer, Object storage, int count) {
        var page = new Decoder(buffer);
        int length = page.int32();
        int checksum = page.int32();
        byte[] block = page.raw(length);
        buffer.position(buffer.limit() - page.remaining());
        if (checksum != (Checksum.of(block, 0, length) ^ count)) {
            throw Decoder.malformed("a page of the index does not match its checksum");
        }
        T[] values = cast(storage);
        var in = new Decoder(block);
        for (int i = 0; i < count; i++) {
            values[i] = decoding.apply(in);
        }
    }

    @Override
    public void write(WriteBuffer buffer, T value) {
        throw new UnsupportedOperationException("Rows are written a page at a time");
    }

    @Override
    public T read(ByteBuffer buffer) {
        throw new UnsupportedOperationException("Rows are read a page at a time");
    }

    @Override
    @SuppressWarnings("unchecked") // Only generic code sees the array.
    public T[] createStorage(int size) {
        return (T[]) new Object[size];
    }
}
