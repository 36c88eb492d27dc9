package dev.lanner.manager.store.journal;

import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads segment files, keeping only a few of them open. */
public final class SegmentFiles implements Closeable {
    /** 2 GiB of segments, so that look-ups all over a deep queue seldom reopen a file. */
    private static final int OPEN_MAX = 128;

    private final Disk disk;
    private final Map<Long, DiskFile> open = new LinkedHashMap<>(OPEN_MAX, 1, true);

    public SegmentFiles(Disk disk) {
        this.disk = disk;
    }

    public Disk disk() {
        return disk;
    }

    /** Returns the number of bytes read, which falls short only at the end of the file. */
    public int read(long file, int offset, byte[] target, int start, int length) throws IOException {
        DiskFile handle = open.get(file);
        if (handle == null) {
            if (open.size() == OPEN_MAX) {
                release(open.keySet().iterator().next());
            }
            handle = disk.open(Segment.fileName(file));
            open.put(file, handle);
        }
        return handle.read(offset, target, start, length);
    }

    public void delete(long file) throws IOException {
        release(file);
        disk.delete(Segment.fileName(file));
    }

    @Override
    public void close() throws IOException {
        for (long file : List.copyOf(open.keySet())) {
            release(file);
        }
    }

    private void release(long file) throws IOException {
        DiskFile handle = open.remove(file);
        if (handle != null) {
            handle.close();
        }
    }
}
