package dev.lanner.manager.store.disk;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A file without a {@code FileChannel}, which one interrupted caller would close for everybody. The asynchronous
 * channel is there only for its {@code force}, which runs on the caller and can leave out the file's times.
 */
final class UninterruptibleFile implements DiskFile {
    /** The JDK copies each transfer through native memory of the same size. */
    private static final int TRANSFER_BYTES_MAX = 512 * 1024;

    private final RandomAccessFile file;
    private final AsynchronousFileChannel syncer;

    /** Where the file's pointer is, or -1 if unknown. Knowing it saves an append its seek. */
    private long pointer;

    UninterruptibleFile(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
        try {
            syncer = AsynchronousFileChannel.open(path, StandardOpenOption.WRITE);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public synchronized int read(long position, byte[] target, int offset, int length) throws IOException {
        seek(position);
        int done = 0;
        while (done < length) {
            int count = file.read(target, offset + done, Math.min(length - done, TRANSFER_BYTES_MAX));
            if (count < 0) {
                break;
            }
            done += count;
        }
        pointer = position + done;
        return done;
    }

    @Override
    public synchronized void write(long position, byte[] source, int offset, int length) throws IOException {
        seek(position);
        for (int done = 0; done < length; done += TRANSFER_BYTES_MAX) {
            file.write(source, offset + done, Math.min(length - done, TRANSFER_BYTES_MAX));
        }
        pointer = position + length;
    }

    @Override
    public void sync() throws IOException {
        syncer.force(false);
    }

    @Override
    public synchronized long size() throws IOException {
        return file.length();
    }

    @Override
    public synchronized void truncate(long size) throws IOException {
        pointer = -1;
        file.setLength(size);
    }

    @Override
    public void close() throws IOException {
        try (file) {
            syncer.close();
        }
    }

    private void seek(long position) throws IOException {
        boolean there = pointer == position;
        pointer = -1;
        if (!there) {
            file.seek(position);
        }
    }
}
