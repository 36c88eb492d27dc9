package dev.lanner.cluster.raft;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Bounds the entries that a follower has taken and its store has not. Ratis keeps them all in memory, and a leader can send
 * small messages faster than they are indexed.
 */
final class Unapplied {
    static final long BYTES_MAX = 8 * 1024 * 1024;
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final LongSupplier applied;
    private final LongSupplier committed;
    private final Duration patience;
    private final Deque<Append> appends = new ArrayDeque<>();
    private long bytes;

    private record Append(long lastIndex, int bytes) {}

    Unapplied(LongSupplier applied, LongSupplier committed, Duration patience) {
        this.applied = applied;
        this.committed = committed;
        this.patience = patience;
    }

    /** Waits for room for one call's entries, or throws, after which the leader sends them again. */
    synchronized void admit(long lastIndex, int appendBytes) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (isFull()) {
            if (System.nanoTime() - deadline >= 0) {
                throw new IOException("its store is behind its log");
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        appends.add(new Append(lastIndex, appendBytes));
        bytes += appendBytes;
    }

    /** Entries that are not committed hold nothing up, because only a later call can say that they are. */
    private boolean isFull() {
        long done = applied.getAsLong();
        while (!appends.isEmpty() && appends.getFirst().lastIndex() <= done) {
            bytes -= appends.removeFirst().bytes();
        }
        return bytes > BYTES_MAX && done < committed.getAsLong();
    }
}
