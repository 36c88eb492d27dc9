package dev.lanner.manager.store.disk;

import java.io.Closeable;
import java.io.IOException;

/** An open file. Its bytes and its size are durable only after {@link #sync}, which may run beside a write. */
public interface DiskFile extends Closeable {
    /** Returns the number of bytes read, which falls short only at the end of the file. */
    int read(long position, byte[] target, int offset, int length) throws IOException;

    void write(long position, byte[] source, int offset, int length) throws IOException;

    void sync() throws IOException;

    long size() throws IOException;

    void truncate(long size) throws IOException;
}
