package dev.lanner.manager.store.h2;

import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/** The H2 file. Nothing reaches it except through {@link #commit}, which takes all tables together. */
public final class IndexFile implements Closeable {
    public static final String NAME = Disk.PREFIX + "index.h2";

    /** The live pages that one commit carries along from other chunks. */
    static final int REWRITE_BYTES = 1536 * 1024;

    private static final String SCRATCH_PREFIX = "scratch.";
    private static final int PUSH_ROWS_MAX = 1024;

    private static final int FILL_PERCENT = 60;

    private final Disk disk;
    private final DiskFile file;
    private final ChunkFile chunks;
    private final MVStore store;
    private final int unsavedBytesMax;
    private final List<Table<?>> tables = new ArrayList<>();
    private final Deque<String> unwantedScratch = new ArrayDeque<>();

    /** @param memoryMiB for the cache, and again for the pages that wait for a commit */
    public IndexFile(Disk disk, int memoryMiB) throws IOException {
        this(disk, memoryMiB, true);
    }

    /** Writes nothing, as long as nobody commits. */
    public static IndexFile forReading(Disk disk, int memoryMiB) throws IOException {
        return new IndexFile(disk, memoryMiB, false);
    }

    private IndexFile(Disk disk, int memoryMiB, boolean writes) throws IOException {

        this.disk = disk;
        unsavedBytesMax = memoryMiB << 20;
        file = disk.list().contains(NAME) ? disk.open(NAME) : disk.create(NAME);
        try {
            chunks = new ChunkFile(file, memoryMiB);
            store = chunks.openStore();
            if (writes) {
                chunks.publish(); // Again, because the last owner's sync of this header may have failed.
            }
            store.setRetentionTime(-1); // Even 0 would stop the reuse of space when the clock is set back.
            store.setVersionsToKeep(0);
            store.getMapNames().stream()
                    .filter(name -> name.startsWith(SCRATCH_PREFIX))
                    .forEach(unwantedScratch::add);
        } catch (Throwable e) {
            file.close();
            throw e;
        }
    }

    /** Whether H2 objects to what it has read, as opposed to an I/O call failing. */
    public static boolean isDamage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException) {
                return cause instanceof EOFException;
            }
        }
        return failure instanceof MVStoreException;
    }

    public <V> Table<V> table(String name, RowType<V> type) {
        Table<V> table = open(name, type);
        tables.add(table);
        return table;
    }

    /** The number of rows in each table, which shows whether H2's own unchecked records still lead to them all. */
    public List<Long> rowCounts() {
        return tables.stream().map(Table::size).toList();
    }

    public String newScratchName() {
        return SCRATCH_PREFIX + Long.toHexString(disk.random().nextLong());
    }

    /** A table of keys that does not outlive this opening, and has no overlay. */
    public Table<Boolean> scratch(String name) {
        return open(name, RowType.NOTHING);
    }

    public void dropLater(String scratchName) {
        unwantedScratch.add(scratchName);
    }

    /** Drops one unwanted scratch table, if there is one. */
    public boolean dropScratch() {
        String name = unwantedScratch.poll();
        if (name != null) {
            store.removeMap(map(name, RowType.NOTHING));
        }
        return name != null;
    }

    /** Takes one step towards having at most this many rows in each overlay, and returns whether it is there. */
    public boolean trimOverlays(int rowsMax) {
        boolean trimmed = true;
        for (Table<?> table : tables) {
            table.push(Math.min(table.overlaySize() - rowsMax, PUSH_ROWS_MAX));
            trimmed &= table.overlaySize() <= rowsMax;
        }
        return trimmed;
    }

    public boolean needsCommit() {
        return store.getUnsavedMemory() >= unsavedBytesMax;
    }

    /** Also carries along the live pages of sparse chunks, so that the file's size follows its rows. */
    public void commit() {
        for (Table<?> table : tables) {
            table.push(Integer.MAX_VALUE);
        }
        chunks.rewrite(FILL_PERCENT, REWRITE_BYTES);
        store.commit();
        chunks.publish();
    }

    /** Lets the next commits move what is at the file's end forward, and cut the end off. */
    public void evacuateEnd() {
        chunks.evacuateEnd();
    }

    public long bytes() {
        return chunks.size();
    }

    /** Whether far less than the whole file is in use. */
    public boolean isSparse() {
        return store.getFillRate() * chunks.getChunksFillRate() < FILL_PERCENT * FILL_PERCENT;
    }

    /** Forgets what is not committed. */
    @Override
    public void close() throws IOException {
        try (file) {
            store.closeImmediately();
        }
    }

    private <V> Table<V> open(String name, RowType<V> type) {
        return new Table<>(map(name, type));
    }

    private <V> MVMap<Key, V> map(String name, RowType<V> type) {
        return store.openMap(
                name, new MVMap.Builder<Key, V>().keyType(KeyType.INSTANCE).valueType(type));
    }
}
