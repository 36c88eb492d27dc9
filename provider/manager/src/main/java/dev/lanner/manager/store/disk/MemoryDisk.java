package dev.lanner.manager.store.disk;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A folder on the heap, which keeps its files for as long as it is reachable. */
public final class MemoryDisk implements Disk {
    private static final int PAGE_BYTES = 16 * 1024;
    private static final long CAPACITY_BYTES_MIN = 24L * 1024 * 1024;

    private final Map<String, MemoryFile> files = new HashMap<>();
    private final long capacityBytes;
    private long usedBytes;
    private boolean locked;

    /** Holds a quarter of the heap's limit, so that it fills before the heap does. */
    public MemoryDisk() {
        this(Math.max(CAPACITY_BYTES_MIN, Runtime.getRuntime().maxMemory() / 4));
    }

    public MemoryDisk(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    @Override
    public synchronized Closeable lock() {
        if (locked) {
            throw new LannerException(
                    ErrorCode.STORE_LOCKED, "The store in memory is already open in this process. Close it first.");
        }
        locked = true;
        return this::unlock;
    }

    private synchronized void unlock() {
        locked = false;
    }

    @Override
    public synchronized List<String> list() {
        return List.copyOf(files.keySet());
    }

    @Override
    public synchronized DiskFile open(String name) throws IOException {
        return find(name);
    }

    @Override
    public synchronized DiskFile create(String name) {
        delete(name);
        var file = new MemoryFile();
        files.put(name, file);
        return file;
    }

    @Override
    public synchronized long size(String name) throws IOException {
        return find(name).size;
    }

    @Override
    public synchronized void rename(String source, String target) throws IOException {
        MemoryFile file = find(source);
        delete(target);
        files.remove(source);
        files.put(target, file);
    }

    @Override
    public synchronized void delete(String name) {
        MemoryFile file = files.remove(name);
        if (file != null) {
            file.truncate(0);
        }
    }

    @Override
    public void syncDirectory() {}

    @Override
    public synchronized long freeBytes() {
        return capacityBytes - usedBytes;
    }

    @Override
    public String describe() {
        return "memory (" + (capacityBytes >> 20) + " MiB of the heap)";
    }

    private MemoryFile find(String name) throws NoSuchFileException {
        MemoryFile file = files.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return file;
    }

    private final class MemoryFile implements DiskFile {
        private final List<byte[]> pages = new ArrayList<>();
        private long size;

        @Override
        public int read(long position, byte[] target, int offset, int length) {
            synchronized (MemoryDisk.this) {
                int available = (int) Math.max(0, Math.min(length, size - position));
                for (int done = 0; done < available; ) {
                    int start = (int) ((position + done) % PAGE_BYTES);
                    int count = Math.min(available - done, PAGE_BYTES - start);
                    System.arraycopy(pageAt(position + done), start, target, offset + done, count);
                    done += count;
                }
                return available;
            }
        }

        @Override
        public void write(long position, byte[] source, int offset, int length) throws IOException {
            synchronized (MemoryDisk.this) {
                while ((long) pages.size() * PAGE_BYTES < position + length) {
                    if (freeBytes() < PAGE_BYTES) {
                        throw new IOException("No space left in " + describe());
                    }
                    pages.add(new byte[PAGE_BYTES]);
                    usedBytes += PAGE_BYTES;
                }
                for (int done = 0; done < length; ) {
                    int start = (int) ((position + done) % PAGE_BYTES);
                    int count = Math.min(length - done, PAGE_BYTES - start);
                    System.arraycopy(source, offset + done, pageAt(position + done), start, count);
                    done += count;
                }
                size = Math.max(size, position + length);
            }
        }

        @Override
        public void sync() {}

        @Override
        public long size() {
            synchronized (MemoryDisk.this) {
                return size;
            }
        }

        @Override
        public void truncate(long newSize) {
            synchronized (MemoryDisk.this) {
                size = Math.min(size, newSize);
                while ((pages.size() - 1L) * PAGE_BYTES >= size) {
                    pages.remove(pages.size() - 1);
                    usedBytes -= PAGE_BYTES;
                }
                if (size % PAGE_BYTES != 0) {
                    Arrays.fill(pageAt(size), (int) (size % PAGE_BYTES), PAGE_BYTES, (byte) 0);
                }
            }
        }

        @Override
        public void close() {}

        private byte[] pageAt(long position) {
            return pages.get((int) (position / PAGE_BYTES));
        }
    }
}
