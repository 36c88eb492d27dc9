package dev.lanner.cluster.replica;

import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.live.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.function.Consumer;

/** This member's store, which takes the entries of the cluster's log in order. */
public final class Replica implements AutoCloseable {
    private final Disk disk;
    private final StoreOptions options;
    private final Consumer<Throwable> onFailure;
    private volatile LocalStore local;
    private volatile long appliedBytes;

    /** After a failure nothing more is taken, or a later run would begin on a store that lacks batches. */
    private volatile boolean ended;

    /** @param onFailure told if the store fails */
    // The store calls this replica only later.
    @SuppressWarnings("NullAway")
    public Replica(Disk disk, StoreOptions options, Consumer<Throwable> onFailure) {
        this.disk = disk;
        this.options = options;
        this.onFailure = onFailure;
        local = new LocalStore(disk, options, this::fail);
    }

    /** Makes a single server's store, or a new one, the start of a cluster. */
    public static void found(Disk disk, StoreOptions options) {
        try (Store store = Store.open(disk, options, () -> {})) {
            long id = store.newId();
            store.append(new Bookmark(id, 0, Bookmark.NO_INDEX, 0, 0, id).replacing(Bookmark.in(store.contents())));
        }
    }

    public Bookmark applied() {
        return local.applied();
    }

    public Bookmark flushed() {
        return local.flushed();
    }

    /** The size of the entries since this object was made. */
    public long appliedBytes() {
        return appliedBytes;
    }

    /** The part of {@link #appliedBytes} that the store has flushed. */
    public long flushedBytes() {
        return appliedBytes - local.unflushedBytes();
    }

    public boolean isDiskFull() {
        return local.store.isFull();
    }

    public boolean isDiskLow() {
        return local.store.isLow();
    }

    /**
     * Returns false if the entry is out of its run's order, or the store has failed. It never throws, because Ratis
     * cannot stop once an entry has failed while it is stopping.
     *
     * @param leading whether the engine runs here, and slows its senders when the index is behind
     */
    public synchronized boolean apply(ByteBuffer entry, long term, long index, boolean leading) {
        try {
            return !ended && take(entry, term, index, leading);
        } catch (RuntimeException | Error failure) {
            fail(failure);
            return false;
        }
    }

    private boolean take(ByteBuffer entry, long term, long index, boolean leading) {
        Bookmark before = applied();
        appliedBytes = appliedBytes() + entry.limit();
        if (entry.limit() == Batch.BEGINNING.length) {
            begin(new Bookmark(before.id() + 1, term, index, index, 0, before.id() + 1));
            return true;
        }
        Bookmark next = Batch.bookmarkOf(entry, term, index);
        if (next.run() != before.run() || next.batches() != before.batches() + 1) {
            return false;
        }
        if (!leading) {
            local.awaitRoom();
        }
        local.append(Batch.changesOf(entry), next, entry.limit());
        return true;
    }

    /** Opening the store again frees the bodies that the last engine had staged, and gives the next one its contents. */
    private void begin(Bookmark first) {
        local.append(new ArrayList<>(), first, 0);
        local.close();
        local = new LocalStore(disk, options, this::fail);
        if (!local.applied().equals(first)) {
            throw new IllegalStateException("The store failed before it had flushed its last batches");
        }
    }

    private void fail(Throwable cause) {
        ended = true;
        onFailure.accept(cause);
    }

    LocalStore local() {
        return local;
    }

    @Override
    public synchronized void close() {
        ended = true;
        local.close();
    }
}
