package dev.lanner.manager.engine.base;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.Replication;
import dev.lanner.manager.store.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers changes into the open journal record. Many commands share one record, and it is closed only between
 * atomic steps, so what one step changes survives whole or not at all.
 */
public final class Recorder {
    private static final int LARGE_RECORD_BYTES = 512 * 1024;
    private static final int CHANGE_BYTES_ESTIMATE = 64;

    private final Storage storage;
    private final Executor inbox;
    private final List<Change> changes = new ArrayList<>();
    private final List<Item> changedItems = new ArrayList<>();
    private final List<Runnable> reads = new ArrayList<>();
    private final Encoder scratch = new Encoder(256);
    private final @Nullable Replication replication;
    private boolean proofDue;
    private int bodyBytes;
    private long appended;
    private long awaited;
    private long acknowledged;

    /** The inbox brings the store's answers back to the engine. */
    public Recorder(Storage storage, Executor inbox) {
        this.storage = storage;
        this.inbox = inbox;
        replication = storage.replication();
    }

    public long newId() {
        return storage.newId();
    }

    public void add(Change change) {
        changes.add(change);
    }

    public long addBody(byte[] bytes) {
        long id = newId();
        add(new Change.AddBody(id, bytes));
        bodyBytes += bytes.length;
        return id;
    }

    /** A read that sees everything that has happened up to now. */
    public <R> void read(Query<R> query, Consumer<R> answer) {
        read(query, position(), answer);
    }

    /** A read that need not wait for the flush of anything after this position. */
    public <R> void read(Query<R> query, long position, Consumer<R> answer) {
        reads.add(() -> storage.read(query, position, result -> inbox.execute(() -> answer.accept(result))));
        await(position);
    }

    /** The position that must be durable before the changes so far may be spoken of. */
    public long position() {
        return changes.isEmpty() && changedItems.isEmpty() && !proofDue ? appended : appended + 1;
    }

    /**
     * The position that a response has to wait for. In a cluster that is always the open record, even an empty one: only
     * its acceptance proves that this engine still led when it spoke.
     */
    public long proofOf(long position) {
        if (replication == null) {
            return position;
        }
        proofDue = true;
        return position();
    }

    /** Null on a single server. */
    public @Nullable Replication replication() {
        return replication;
    }

    /** Notes that someone is waiting for this position, so that it is flushed without delay. */
    public void await(long position) {
        awaited = Math.max(awaited, position);
    }

    public long awaited() {
        return awaited;
    }

    /** Notes that the changes so far include an automatic acknowledgement, and returns their position. */
    public long noteAcknowledgement() {
        acknowledged = position();
        return acknowledged;
    }

    public long acknowledged() {
        return acknowledged;
    }

    /** While this holds, links that send are not read, so their silence means nothing. */
    public boolean isStoreBehind() {
        return storage.isBehind();
    }

    public boolean isDiskFull() {
        return storage.isFull();
    }

    public boolean isDiskLow() {
        return storage.isLow();
    }

    public LannerException diskFull() {
        return new LannerException(
                ErrorCode.DISK_FULL,
                "The queue manager's disk is full (%s), so the message was not stored. Receive or purge messages, or free space, then send again."
                        .formatted(storage.describeRoom()));
    }

    /** To be called between atomic steps. */
    public void closeIfLarge() {
        if (isLarge()) {
            close();
            await(appended); // The disk then works while more arrives, and leaves little for the commit.
        }
    }

    public boolean isLarge() {
        return bodyBytes + (changes.size() + changedItems.size()) * CHANGE_BYTES_ESTIMATE > LARGE_RECORD_BYTES;
    }

    public void close() {
        if (position() > appended) {
            changedItems.forEach(item -> item.record(scratch));
            changedItems.clear();
            appended = storage.append(changes);
            changes.clear();
            bodyBytes = 0;
            proofDue = false;
        }
        reads.forEach(Runnable::run);
        reads.clear();
    }

    void itemChanged(Item item) {
        changedItems.add(item);
    }
}
