package dev.lanner.manager.store.live;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.DrivenStorage;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.Storage;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Damage;
import dev.lanner.manager.store.journal.JournalWriter;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A journal and its index in one folder. A record is on disk once {@link #flush} has returned its position.
 *
 * <p>It starts no threads. The {@link Storage} calls belong to one thread at a time. {@link #flush}, {@link #write} and
 * {@link #isBehind} are for any thread. {@link #work} and {@link #tick} belong to the store's thread, and so do
 * {@link #close} and {@link #abandon} until that thread has stopped.
 *
 * <p>After one failure every call that touches the disk fails. Abandon the store and open it again.
 */
public final class Store implements DrivenStorage, AutoCloseable {
    private static final Logger LOG = System.getLogger(Store.class.getName());

    /** Small changes take long to replay, although they have few bytes. */
    private static final int LAG_CHANGES_MAX = 24 * 1024;

    private final Disk disk;
    private final StoreOptions options;
    private final Runnable workArrived;
    private final Closeable lock;
    private final OpenStore parts;
    private final JournalWriter writer;
    private final Upkeep upkeep;
    private final AtomicBoolean workAnnounced = new AtomicBoolean();
    private final AtomicBoolean released = new AtomicBoolean();
    private long lastId;
    private long lastFactId;
    private final AtomicLong appendedChanges = new AtomicLong();
    private volatile @Nullable LannerException failure;
    private volatile boolean indexDamaged;

    private Store(Disk disk, StoreOptions options, Runnable workArrived, Closeable lock, OpenStore parts) {
        this.disk = disk;
        this.options = options;
        this.workArrived = workArrived;
        this.lock = lock;
        this.parts = parts;
        writer = parts.writer;
        upkeep = parts.upkeep;
        lastId = parts.index.progress.lastId;
        lastFactId = lastId;
    }

    /**
     * Opens or creates a store. Call {@link #work} once afterwards without being asked.
     *
     * @param workArrived called from any thread when {@link #work} has something to do
     */
    public static Store open(Disk disk, StoreOptions options, Runnable workArrived) {
        return open(disk, options, workArrived, contents -> Long.MAX_VALUE);
    }

    /** Keeps the bodies from the id that {@code stagedFrom} gives, although no entry names them yet. */
    public static Store open(
            Disk disk, StoreOptions options, Runnable workArrived, ToLongFunction<Contents> stagedFrom) {
        try {
            Closeable lock = disk.lock();
            try {
                return new Store(disk, options, workArrived, lock, recover(disk, options, stagedFrom));
            } catch (Throwable e) {
                try (lock) {
                    throw e;
                }
            }
        } catch (IOException | RuntimeException e) {
            throw explain(disk, e);
        }
    }

    /** Call it before opening a store again, so that an empty one never takes the place of one that has vanished. */
    public static void requireExisting(Disk disk) {
        try {
            if (!Catalog.exists(disk)) {
                throw gone(disk);
            }
        } catch (NoSuchFileException e) {
            throw gone(disk);
        } catch (IOException e) {
            throw explain(disk, e);
        }
    }

    private static LannerException gone(Disk disk) {
        return new LannerException(
                ErrorCode.STORE_FAILED,
                "The store in " + disk.describe()
                        + " was moved, deleted or unmounted while in use. No new one was made."
                        + " Put it back, or restart the queue manager to begin with an empty one.");
    }

    private static OpenStore recover(Disk disk, StoreOptions options, ToLongFunction<Contents> stagedFrom)
            throws IOException {
        try {
            return new OpenStore(disk, options, stagedFrom);
        } catch (RuntimeException e) {
            if (!(e instanceof Index.Unusable) && !IndexFile.isDamage(e)) {
                throw e;
            }
            LOG.log(
                    Level.WARNING,
                    "The index in " + disk.describe() + " cannot be used (" + e.getMessage()
                            + "). Nothing is lost: it is being rebuilt from the journal.");
            disk.delete(IndexFile.NAME);
            return new OpenStore(disk, options, stagedFrom);
        }
    }

    @Override
    public Disk disk() {
        return disk;
    }

    @Override
    public Contents contents() {
        return parts.contents;
    }

    @Override
    public long newId() {
        return ++lastId;
    }

    @Override
    public long append(List<Change> changes) {
        int bytes = ChangeCodec.size(changes);
        if (bytes > RECORD_BYTES_MAX) {
            throw new IllegalArgumentException(
                    "A record of " + bytes + " bytes is over the limit of " + RECORD_BYTES_MAX);
        }
        lastFactId = ChangeCodec.lastFactId(changes, lastFactId);
        appendedChanges.addAndGet(changes.size());
        return writer.append(changes, bytes, ChangeCodec::encode);
    }

    @Override
    public <R> void read(Query<R> query, long position, Consumer<R> answer) {
        parts.reads.add(query, answer, position);
        if (position <= writer.flushed().position()) {
            announceWork();
        }
    }

    @Override
    public boolean isFull() {
        return parts.room.isFull();
    }

    @Override
    public boolean isLow() {
        return parts.room.isLow();
    }

    @Override
    public String describeRoom() {
        return parts.room.describe();
    }

    @Override
    public boolean isBehind() {
        long appended = writer.appendedBytes();
        return appended - writer.written().bytes() > options.unwrittenBytesMax()
                || appended - parts.indexer.indexedBytes() > options.unindexedBytesMax()
                || unindexedChanges() > LAG_CHANGES_MAX;
    }

    @Override
    public void write() {
        checkSound();
        try {
            writer.write();
        } catch (IOException e) {
            throw fail(e);
        }
    }

    @Override
    public long flush() {
        checkSound();
        long segmentBefore = writer.flushed().end().segment();
        try {
            writer.flush();
        } catch (IOException e) {
            throw fail(e);
        }
        JournalWriter.Mark flushed = writer.flushed();
        if (parts.reads.hasOneWithin(flushed.position())
                || flushed.bytes() - parts.indexer.indexedBytes() >= options.wakeBytes()
                || unindexedChanges() >= LAG_CHANGES_MAX / 8
                || flushed.end().segment() != segmentBefore) {
            announceWork();
        }
        return flushed.position();
    }

    @Override
    public boolean work() {
        checkSound();
        workAnnounced.set(false);
        try {
            return upkeep.work();
        } catch (IOException | RuntimeException | Error e) {
            throw fail(e);
        }
    }

    @Override
    public void tick() {
        checkSound();
        try {
            upkeep.tick();
        } catch (IOException | RuntimeException e) {
            throw fail(e);
        }
        announceWork();
    }

    /** Takes a checkpoint, and releases the folder. */
    @Override
    public void close() {
        try {
            if (failure == null) {
                upkeep.finish();
            }
        } catch (IOException | RuntimeException e) {
            throw fail(e);
        } finally {
            abandon();
        }
    }

    @Override
    public void abandon() {
        if (released.getAndSet(true)) {
            return;
        }
        if (failure == null) {
            failure = new LannerException(ErrorCode.STORE_FAILED, "The store in " + disk.describe() + " is closed.");
        }
        try (lock) {
            parts.close();
            if (indexDamaged) {
                disk.delete(IndexFile.NAME);
            }
        } catch (IOException e) {
            LOG.log(Level.WARNING, "The store in " + disk.describe() + " was not released cleanly: " + e);
        }
    }

    private long unindexedChanges() {
        return appendedChanges.get() - parts.indexer.indexedChanges();
    }

    private void announceWork() {
        if (!workAnnounced.get() && !workAnnounced.getAndSet(true)) {
            workArrived.run();
        }
    }

    private void checkSound() {
        LannerException first = failure;
        if (first != null) {
            throw new LannerException(ErrorCode.STORE_FAILED, first.getMessage(), first);
        }
    }

    private LannerException fail(Throwable cause) {
        if (IndexFile.isDamage(cause)) {
            indexDamaged = true;
        }
        LannerException explained = explain(disk, cause);
        failure = explained;
        return explained;
    }

    private static LannerException explain(Disk disk, Throwable failure) {
        if (failure instanceof LannerException explained) {
            return explained.code() == ErrorCode.MALFORMED ? Damage.unreadable(disk, "a record", explained) : explained;
        }
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return new LannerException(
                ErrorCode.STORE_FAILED,
                "The store in " + disk.describe() + " failed (" + root
                        + "). What was confirmed is kept. Check the disk and its free space, then open it again.",
                failure);
    }
}
