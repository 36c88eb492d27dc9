package dev.lanner.cluster.replica;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.driver.Worker;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.live.Store;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * The store from one opening to its end, with the thread that works on it. The cluster's log makes a batch durable, so
 * the store is flushed only now and then, and for a read.
 */
final class LocalStore {
    private static final long UNFLUSHED_BYTES_MAX = 1024 * 1024;

    /** The index takes them in one go, which then holds a core for about a millisecond. */
    private static final long UNFLUSHED_CHANGES_MAX = 1024;

    private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long ROOM_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    final Store store;

    /** After this no read is answered, not even one that is waiting. */
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    private final Worker thread = new Worker("lanner-replica", this::step);
    private final Consumer<Throwable> onFailure;
    private volatile Progress appended;
    private volatile Progress flushed;
    private volatile long awaitedPosition;
    private volatile Runnable onWork = () -> {};
    private volatile boolean ended;
    private long tickAt = System.nanoTime() + TICK_NANOS;

    /** Counts from the opening. */
    private record Progress(Bookmark bookmark, long position, long bytes, long changes) {}

    // The thread calls this object only later.
    @SuppressWarnings("NullAway")
    LocalStore(Disk disk, StoreOptions options, Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        Store.requireExisting(disk);
        store = Store.open(
                disk,
                options,
                thread::wake,
                contents -> bookmarkIn(contents, disk).stagedFrom());
        appended = new Progress(bookmarkIn(store.contents(), disk), 0, 0, 0);
        flushed = appended;
        thread.start();
    }

    private static Bookmark bookmarkIn(Contents contents, Disk disk) {
        Bookmark bookmark = Bookmark.in(contents);
        if (bookmark == null) {
            throw new LannerException(
                    ErrorCode.STORE_DAMAGED,
                    "The store in %s is not one that this member has kept. Empty the folder, and the member copies the cluster's."
                            .formatted(disk.describe()));
        }
        return bookmark;
    }

    Bookmark applied() {
        return appended.bookmark();
    }

    Bookmark flushed() {
        return flushed.bookmark();
    }

    long unflushedBytes() {
        Progress done = flushed;
        return appended.bytes() - done.bytes();
    }

    /** The action runs on the store's thread, after each slice of its work. */
    void onWork(Runnable action) {
        onWork = action;
    }

    void append(List<Change> changes, Bookmark bookmark, int bytes) {
        Progress before = appended;
        changes.addAll(bookmark.replacing(before.bookmark()));
        appended = new Progress(
                bookmark, store.append(changes), before.bytes() + bytes, before.changes() + changes.size());
        if (isFlushDue()) {
            thread.wake();
        }
    }

    /** Waits while the index is behind. */
    void awaitRoom() {
        while (store.isBehind() && !ended) {
            thread.wake();
            LockSupport.parkNanos(ROOM_POLL_NANOS);
        }
    }

    /** The answer reflects every batch so far. */
    synchronized <R> void read(Query<R> query, Consumer<R> answer) {
        long position = appended.position();
        store.read(query, position, answer);
        awaitedPosition = position;
        if (isFlushDue()) {
            thread.wake();
        }
    }

    void close() {
        ended = true;
        thread.stop();
        closed.complete(true);
        store.close();
    }

    private boolean isFlushDue() {
        Progress now = appended;
        Progress done = flushed;
        return now.position() > done.position()
                && (awaitedPosition > done.position()
                        || now.bytes() - done.bytes() >= UNFLUSHED_BYTES_MAX
                        || now.changes() - done.changes() >= UNFLUSHED_CHANGES_MAX
                        || store.isBehind());
    }

    private long step() {
        if (ended) {
            return Worker.UNTIL_WOKEN;
        }
        try {
            boolean ticks = System.nanoTime() - tickAt >= 0;
            if (ticks || isFlushDue()) {
                Progress covered = appended;
                store.flush();
                flushed = covered;
            }
            if (ticks) {
                tickAt = System.nanoTime() + TICK_NANOS;
                store.tick();
            }
            boolean more = store.work();
            onWork.run();
            return more ? Worker.AFTER_OTHERS : tickAt - System.nanoTime();
        } catch (RuntimeException | Error failure) {
            ended = true;
            onFailure.accept(failure);
            return Worker.UNTIL_WOKEN;
        }
    }
}
