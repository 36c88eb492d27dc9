package dev.lanner.benchmark.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/** The two numbers that a provider's processes share with {@code flush.c}. Without it, no flushes are seen. */
public final class Disk {
    /** The variable of the environment that names their file. */
    public static final String VARIABLE = "BENCHMARK_DISK";

    public static final int BYTES = 2 * Long.BYTES;

    private static final ByteBuffer SHARED = map().order(ByteOrder.nativeOrder());

    private Disk() {}

    /** Made by the client, its brokers and whatever they started. */
    static long flushes() {
        return SHARED.getLong(0);
    }

    public static void setFlushTime(Duration least) {
        SHARED.putLong(Long.BYTES, least.toNanos());
    }

    private static ByteBuffer map() {
        String path = System.getenv(VARIABLE);
        if (path == null) {
            return ByteBuffer.allocate(BYTES);
        }
        try (var file = FileChannel.open(Path.of(path), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
