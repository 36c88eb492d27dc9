package dev.lanner.cluster.replica;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.DrivenStorage;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.Replication;
import dev.lanner.manager.store.disk.Disk;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The leader's engine's storage. A flush is a round through the cluster's log, and reads go to this member's store. */
public final class ReplicatedStorage implements DrivenStorage {
    private static final int BATCH_BYTES = 1024 * 1024;
    private static final long UNCONFIRMED_BYTES_MAX = 8 * 1024 * 1024;

    /** Ratis deposes a leader without a majority far sooner. This is for a disk that hangs. */
    private static final long ROUND_SECONDS_MAX = 10;

    /** The store is closed and opened in that round. */
    private static final long BEGINNING_SECONDS_MAX = 60;

    private final SharedLog log;
    private final Replication replication;
    private final LocalStore local;
    private final long run;
    private final AtomicLong unconfirmedBytes = new AtomicLong();
    private final StagedBodies staged = new StagedBodies();
    private long lastId;
    private long lastFactId;
    private volatile boolean announcesWork;

    // Guarded by this storage.
    private final Deque<Batch> unsent = new ArrayDeque<>();
    private final Deque<Read> reads = new ArrayDeque<>();
    private long batches;
    private long appended;
    private long confirmed;

    private record Read(long position, Runnable start) {}

    /**
     * Begins a run, which shuts every earlier engine out.
     *
     * @param workArrived called when senders that wait for the store may be able to go on
     */
    public ReplicatedStorage(Replica replica, SharedLog log, Replication replication, Runnable workArrived) {
        this.log = log;
        this.replication = replication;
        run = await(log.add(ByteBuffer.wrap(Batch.BEGINNING)), BEGINNING_SECONDS_MAX);
        local = replica.local();
        if (local.applied().run() != run) {
            throw deposed("another has begun to lead", null);
        }
        lastId = local.applied().id();
        lastFactId = lastId;
        local.onWork(() -> {
            if (announcesWork) {
                announcesWork = false;
                workArrived.run();
            }
        });
    }

    @Override
    public Replication replication() {
        return replication;
    }

    @Override
    public Disk disk() {
        return local.store.disk();
    }

    @Override
    public Contents contents() {
        return local.store.contents();
    }

    @Override
    public long newId() {
        return ++lastId;
    }

    /** Checks the record as a store would, because one that the stores refuse would stop every member. */
    @Override
    public synchronized long append(List<Change> changes) {
        int bytes = ChangeCodec.size(changes);
        if (bytes > RECORD_BYTES_MAX - Batch.OVERHEAD_BYTES) {
            throw new IllegalArgumentException("A record of " + bytes + " bytes is too large for a batch");
        }
        ChangeCodec.lastFactId(changes, lastFactId);
        lastFactId = newId(); // For the bookmark, should this record end its batch.
        staged.follow(changes);
        if (unsent.isEmpty() || unsent.getLast().bytes() + bytes > BATCH_BYTES) {
            unsent.add(new Batch(run, ++batches));
        }
        unsent.getLast().add(changes, ++appended, lastFactId, staged.lowestOr(lastFactId));
        unconfirmedBytes.addAndGet(bytes);
        return appended;
    }

    @Override
    public synchronized <R> void read(Query<R> query, long position, Consumer<R> answer) {
        reads.add(new Read(position, () -> local.read(query, answer)));
        startReads();
    }

    /** One thread at a time may call it. */
    @Override
    public long flush() {
        List<Batch> taken;
        synchronized (this) {
            taken = List.copyOf(unsent);
            unsent.clear();
        }
        long position = 0;
        long bytes = 0;
        List<CompletableFuture<Long>> rounds = new ArrayList<>();
        for (Batch batch : taken) {
            position = batch.position();
            bytes += batch.bytes();
            rounds.add(log.add(batch.finish()));
        }
        rounds.forEach(round -> await(round, ROUND_SECONDS_MAX));
        unconfirmedBytes.addAndGet(-bytes);
        synchronized (this) {
            confirmed = Math.max(confirmed, position);
            startReads();
            return confirmed;
        }
    }

    @Override
    public boolean isBehind() {
        if (local.store.isBehind()) {
            announcesWork = true;
            return true;
        }
        return unconfirmedBytes.get() > UNCONFIRMED_BYTES_MAX;
    }

    @Override
    public boolean isFull() {
        return local.store.isFull() || log.lacksRoom();
    }

    @Override
    public boolean isLow() {
        return local.store.isLow();
    }

    @Override
    public String describeRoom() {
        return log.lacksRoom() ? "too few of the cluster's other members have room" : local.store.describeRoom();
    }

    /** Only a round takes a record out of this process, and one follows within milliseconds. */
    @Override
    public void write() {}

    /** The replica has a thread of its own, since it also works while no engine runs. */
    @Override
    public boolean work() {
        return false;
    }

    @Override
    public void tick() {}

    @Override
    public void close() {
        flush();
    }

    @Override
    public void abandon() {}

    private void startReads() {
        while (!reads.isEmpty() && reads.getFirst().position() <= confirmed) {
            reads.removeFirst().start().run();
        }
    }

    private static long await(CompletableFuture<Long> round, long seconds) {
        try {
            return round.get(seconds, TimeUnit.SECONDS);
        } catch (ExecutionException failure) {
            throw deposed("it has lost its majority, or has handed over", failure.getCause());
        } catch (TimeoutException | InterruptedException failure) {
            throw new LannerException(
                    ErrorCode.STORE_FAILED,
                    "A batch was not flushed within %d s, so this member's disk may hang.".formatted(seconds),
                    failure);
        }
    }

    private static LannerException deposed(String cause, @Nullable Throwable failure) {
        return new LannerException(
                ErrorCode.UNAVAILABLE, "This member no longer leads the cluster: " + cause + ".", failure);
    }
}
