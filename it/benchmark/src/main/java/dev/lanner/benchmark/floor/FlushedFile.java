package dev.lanner.benchmark.floor;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file written in a circle. It is filled with zeros first, so that a flush has no metadata to write. */
final class FlushedFile {
    private static final int SIZE_BYTES = 32 << 20;
    private static final int PAGE_BYTES = 4096;

    private final FileChannel channel;
    private long position;

    FlushedFile(Path path) throws IOException {
        channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        while (position < SIZE_BYTES) {
            write(ByteBuffer.allocate(PAGE_BYTES));
        }
        channel.force(true);
    }

    synchronized void write(ByteBuffer bytes) throws IOException {
        if (position + bytes.remaining() > SIZE_BYTES) {
            position = 0;
        }
        while (bytes.hasRemaining()) {
            position += channel.write(bytes, position);
        }
    }

    synchronized void flush() throws IOException {
        channel.force(false);
        position += -position & (PAGE_BYTES - 1); // Rewriting a page would put its confirmed bytes at risk.
    }
}
