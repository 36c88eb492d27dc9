package dev.lanner.manager.store.disk;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * A disk that loses what was not synced. At a power cut each unsynced sector is kept or lost by itself, and so is each
 * unsynced change of the directory. After a failed sync, reads still show the bytes, but no later sync saves them.
 */
public final class SimulatedDisk implements Disk {
    private static final int SECTOR_BYTES = 512;

    private final Random random;
    private final Random names;
    private final Map<String, Inode> files = new TreeMap<>();
    private final Map<String, Inode> durableFiles = new TreeMap<>();
    private final List<Runnable> unsyncedDirectoryChanges = new ArrayList<>();
    private long capacityBytes = 1L << 40;
    private long calls;
    private long flushes;
    private long bytesWritten;
    private long bytesRead;
    private long cutAtCall = -1;
    private long failAtCall = -1;
    private boolean failing;
    private boolean powerOff;
    private boolean locked;
    private int boot;
    private int openFiles;

    public SimulatedDisk(long seed) {
        random = new Random(seed);
        names = new Random(~seed);
    }

    /** Cuts the power, if it is still on, and restores it. Open files and the lock are gone. */
    public synchronized void powerCut() {
        // Anything from losing all to keeping all.
        double keep = new double[] {0, 0.5, 0.9, 1}[random.nextInt(4)];
        for (Runnable change : unsyncedDirectoryChanges) {
            if (random.nextDouble() < keep) {
                change.run();
            }
        }
        unsyncedDirectoryChanges.clear();
        files.clear();
        // A file can be left under two names, which from now on are two files.
        durableFiles.replaceAll((name, inode) -> inode.afterPowerCut(keep));
        files.putAll(durableFiles);
        killProcess();
    }

    /** Copies every file as it is now. The action puts that copy in place of whatever is there by then. */
    public synchronized Runnable backUp() {
        Map<String, Inode> copy = new TreeMap<>(files);
        copy.replaceAll((name, inode) -> inode.afterPowerCut(1));
        return () -> {
            unsyncedDirectoryChanges.clear();
            durableFiles.clear();
            durableFiles.putAll(copy);
            powerCut();
        };
    }

    /** Ends the owner but not the machine: what was written stays in the cache. Planned faults are called off. */
    public synchronized void killProcess() {
        boot++;
        openFiles = 0;
        locked = false;
        powerOff = false;
        callOffFaults();
    }

    /** A power cut that has already begun goes on. */
    public synchronized void callOffFaults() {
        failing = false;
        cutAtCall = -1;
        failAtCall = -1;
    }

    /** The Nth call from now (1 is the next) and all later ones fail, until {@link #powerCut}. */
    public synchronized void cutPowerAtCall(long n) {
        cutAtCall = calls + n;
    }

    /** Only the Nth call from now (1 is the next) fails. */
    public synchronized void failCall(long n) {
        failAtCall = calls + n;
    }

    /** Every call fails while this is on. */
    public synchronized void failAllCalls(boolean on) {
        failing = on;
    }

    public synchronized void setCapacity(long bytes) {
        capacityBytes = bytes;
    }

    public synchronized void flipBit(String name, long offset) {
        Inode inode = files.get(name);
        int bit = 1 << random.nextInt(8);
        inode.cached[(int) offset] ^= (byte) bit;
        if (offset < inode.durableSize) {
            inode.durable[(int) offset] ^= (byte) bit;
        }
    }

    /** A file's bytes as a reader would see them. Like the other probes, this is not counted as a call. */
    public synchronized byte[] bytesOf(String name) {
        Inode inode = files.get(name);
        return Arrays.copyOf(inode.cached, inode.size);
    }

    public synchronized List<String> names() {
        return List.copyOf(files.keySet());
    }

    public synchronized long usedBytes() {
        return files.values().stream().mapToLong(inode -> inode.size).sum();
    }

    public synchronized long calls() {
        return calls;
    }

    /** The syncs of files, not counting those of the directory. */
    public synchronized long flushes() {
        return flushes;
    }

    public synchronized long bytesWritten() {
        return bytesWritten;
    }

    public synchronized long bytesRead() {
        return bytesRead;
    }

    public synchronized int openFiles() {
        return openFiles;
    }

    @Override
    public synchronized Closeable lock() throws IOException {
        call();
        if (locked) {
            throw new LannerException(ErrorCode.STORE_LOCKED, "The simulated disk is in use.");
        }
        locked = true;
        int lockedInBoot = boot;
        return () -> unlock(lockedInBoot);
    }

    private synchronized void unlock(int lockedInBoot) {
        locked &= lockedInBoot != boot;
    }

    @Override
    public synchronized List<String> list() throws IOException {
        call();
        return names();
    }

    @Override
    public synchronized DiskFile open(String name) throws IOException {
        return new Handle(find(name));
    }

    @Override
    public synchronized DiskFile create(String name) throws IOException {
        call();
        requireClosed(name);
        var inode = new Inode();
        files.put(name, inode);
        unsyncedDirectoryChanges.add(() -> durableFiles.put(name, inode));
        return new Handle(inode);
    }

    @Override
    public synchronized long size(String name) throws IOException {
        return find(name).size;
    }

    @Override
    public synchronized void rename(String source, String target) throws IOException {
        Inode inode = find(source);
        requireClosed(source);
        requireClosed(target);
        files.remove(source);
        files.put(target, inode);
        unsyncedDirectoryChanges.add(() -> {
            durableFiles.remove(source);
            durableFiles.put(target, inode);
        });
    }

    @Override
    public synchronized void delete(String name) throws IOException {
        call();
        requireClosed(name);
        files.remove(name);
        unsyncedDirectoryChanges.add(() -> durableFiles.remove(name));
    }

    @Override
    public synchronized void syncDirectory() throws IOException {
        call();
        unsyncedDirectoryChanges.forEach(Runnable::run);
        unsyncedDirectoryChanges.clear();
    }

    @Override
    public synchronized long freeBytes() throws IOException {
        call();
        return Math.max(0, capacityBytes - usedBytes());
    }

    @Override
    public RandomGenerator random() {
        return names;
    }

    @Override
    public UUID newStoreId() {
        return new UUID(names.nextLong(), names.nextLong());
    }

    @Override
    public String describe() {
        return "the simulated disk";
    }

    private Inode find(String name) throws IOException {
        call();
        Inode inode = files.get(name);
        if (inode == null) {
            throw new NoSuchFileException(name);
        }
        return inode;
    }

    /** Windows refuses to rename, replace or delete a file that is open. */
    private void requireClosed(String name) {
        Inode inode = files.get(name);
        if (inode != null && inode.handles.stream().anyMatch(handle -> handle.openedInBoot == boot)) {
            throw new AssertionError(name + " is still open");
        }
    }

    private void call() throws IOException {
        calls++;
        powerOff |= calls == cutAtCall;
        if (powerOff || failing || calls == failAtCall) {
            throw new IOException(powerOff ? "The power is off" : "Simulated I/O error");
        }
    }

    private static byte[] atLeast(byte[] bytes, int size) {
        return bytes.length >= size ? bytes : Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
    }

    /** A file's bytes, twice. Both arrays hold zeros beyond their sizes. */
    private final class Inode {
        byte[] cached = new byte[0];
        byte[] durable = new byte[0];
        int size;
        int durableSize;
        final BitSet dirtySectors = new BitSet();
        final List<Handle> handles = new ArrayList<>();

        void save(double keep) {
            int newSize = keep == 1 || random.nextDouble() < keep ? size : durableSize;
            durable = atLeast(durable, newSize);
            Arrays.fill(durable, Math.min(newSize, durableSize), durableSize, (byte) 0);
            durableSize = newSize;
            dirtySectors.stream().forEach(sector -> {
                int start = sector * SECTOR_BYTES;
                int length = Math.min(SECTOR_BYTES, Math.min(size, durableSize) - start);
                if (length > 0 && (keep == 1 || random.nextDouble() < keep)) {
                    System.arraycopy(cached, start, durable, start, length);
                }
            });
            dirtySectors.clear();
        }

        Inode afterPowerCut(double keep) {
            save(keep);
            var survivor = new Inode();
            survivor.cached = Arrays.copyOf(durable, durableSize);
            survivor.durable = survivor.cached.clone();
            survivor.size = durableSize;
            survivor.durableSize = durableSize;
            return survivor;
        }
    }

    private final class Handle implements DiskFile {
        private final Inode inode;
        private final int openedInBoot = boot;
        private boolean closed;

        Handle(Inode inode) {
            this.inode = inode;
            inode.handles.add(this);
            openFiles++;
        }

        @Override
        public int read(long position, byte[] target, int offset, int length) throws IOException {
            synchronized (SimulatedDisk.this) {
                checkOpen();
                call();
                int count = (int) Math.max(0, Math.min(length, inode.size - position));
                System.arraycopy(inode.cached, (int) Math.min(position, inode.size), target, offset, count);
                bytesRead += count;
                return count;
            }
        }

        @Override
        public void write(long position, byte[] source, int offset, int length) throws IOException {
            synchronized (SimulatedDisk.this) {
                checkOpen();
                boolean wasOff = powerOff;
                try {
                    call();
                } catch (IOException e) {
                    if (!wasOff) {
                        put((int) position, source, offset, random.nextInt(length + 1) & -SECTOR_BYTES);
                    }
                    throw e;
                }
                put((int) position, source, offset, length);
            }
        }

        private void put(int position, byte[] source, int offset, int length) throws IOException {
            if (length == 0) {
                return;
            }
            int end = position + length;
            if (end > inode.size && end - inode.size > capacityBytes - usedBytes()) {
                throw new IOException("No space left on device");
            }
            inode.cached = atLeast(inode.cached, end);
            System.arraycopy(source, offset, inode.cached, position, length);
            inode.dirtySectors.set(Math.min(position, inode.size) / SECTOR_BYTES, (end - 1) / SECTOR_BYTES + 1);
            inode.size = Math.max(inode.size, end);
            bytesWritten += length;
        }

        @Override
        public void sync() throws IOException {
            synchronized (SimulatedDisk.this) {
                checkOpen();
                try {
                    call();
                } catch (IOException e) {
                    if (!powerOff) {
                        inode.save(0.5);
                    }
                    throw e;
                }
                flushes++;
                inode.save(1);
            }
        }

        @Override
        public long size() throws IOException {
            synchronized (SimulatedDisk.this) {
                checkOpen();
                call();
                return inode.size;
            }
        }

        @Override
        public void truncate(long size) throws IOException {
            synchronized (SimulatedDisk.this) {
                checkOpen();
                call();
                if (size < inode.size) {
                    Arrays.fill(inode.cached, (int) size, inode.size, (byte) 0);
                    inode.size = (int) size;
                }
            }
        }

        @Override
        public void close() {
            synchronized (SimulatedDisk.this) {
                if (!closed && openedInBoot == boot) {
                    openFiles--;
                }
                inode.handles.remove(this);
                closed = true;
            }
        }

        private void checkOpen() throws IOException {
            if (closed || openedInBoot != boot) {
                throw new IOException("The file is closed");
            }
        }
    }
}
