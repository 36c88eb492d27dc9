package dev.lanner.manager.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** A folder that is looked at and never changed. A block that the device cannot read counts as zeros, and is noted. */
public final class ReadOnlyDisk implements Disk {
    private static final int BLOCK_BYTES = 4096;

    private final Path folder;
    private final FileDisk files;
    private final Set<String> unreadable = new ConcurrentSkipListSet<>();

    public ReadOnlyDisk(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
        files = new FileDisk(folder);
    }

    /** Keeps a queue manager out meanwhile. */
    @Override
    public Closeable lock() throws IOException {
        return FolderLock.share(folder);
    }

    @Override
    public List<String> list() throws IOException {
        return files.list();
    }

    @Override
    public DiskFile open(String name) throws IOException {
        return new ReadOnlyFile(name);
    }

    @Override
    public DiskFile create(String name) throws IOException {
        throw refusal();
    }

    @Override
    public long size(String name) throws IOException {
        return files.size(name);
    }

    @Override
    public void rename(String source, String target) throws IOException {
        throw refusal();
    }

    @Override
    public void delete(String name) throws IOException {
        throw refusal();
    }

    @Override
    public void syncDirectory() {}

    @Override
    public long freeBytes() {
        return 0;
    }

    @Override
    public String describe() {
        return files.describe();
    }

    /** The files in which a read has failed so far. */
    public List<String> unreadable() {
        return List.copyOf(unreadable);
    }

    private IOException refusal() {
        return new IOException(folder + " is open only for reading");
    }

    private final class ReadOnlyFile implements DiskFile {
        private final String name;
        private final RandomAccessFile file;
        private final long size;

        ReadOnlyFile(String name) throws IOException {
            this.name = name;
            size = files.size(name);
            file = new RandomAccessFile(folder.resolve(name).toFile(), "r");
        }

        @Override
        public synchronized int read(long position, byte[] target, int offset, int length) {
            int available = (int) Math.max(0, Math.min(length, size - position));
            if (!tryToRead(position, target, offset, available)) {
                for (int done = 0; done < available; ) {
                    int count = (int) Math.min(available - done, BLOCK_BYTES - (position + done) % BLOCK_BYTES);
                    if (!tryToRead(position + done, target, offset + done, count)) {
                        Arrays.fill(target, offset + done, offset + done + count, (byte) 0);
                        unreadable.add(name);
                    }
                    done += count;
                }
            }
            return available;
        }

        private boolean tryToRead(long position, byte[] target, int offset, int length) {
            try {
                file.seek(position);
                file.readFully(target, offset, length);
                return true;
            } catch (IOException e) {
                return false;
            }
        }

        @Override
        public void write(long position, byte[] source, int offset, int length) throws IOException {
            throw refusal();
        }

        @Override
        public void sync() {}

        @Override
        public long size() {
            return size;
        }

        @Override
        public void truncate(long newSize) throws IOException {
            throw refusal();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
