package dev.lanner.cluster.replica;

import dev.lanner.core.wire.JournalPiece;
import dev.lanner.manager.store.Query;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads this member's store out for others, as it was at one moment, while it goes on taking batches. */
public final class SnapshotSource {
    private static final long IDLE_NANOS_MAX = TimeUnit.SECONDS.toNanos(60);

    /** After its last piece a member has to index its copy. */
    private static final long INDEXING_NANOS_MAX = TimeUnit.MINUTES.toNanos(10);

    private static final long PIECE_SECONDS_MAX = 30;
    private static final String BROKEN_OFF = "its copy of the store was broken off";

    private final Replica replica;
    private final Map<String, Copy> byMember = new HashMap<>();

    /** Negative, so that none is a backup's. */
    private long lastCut;

    /** One member's copy, which has at least the entry with this index. */
    private static final class Copy {
        private final LocalStore from;
        private final long cut;
        private final long index;
        private long pieces;
        private volatile long expiresNanos;

        private Copy(LocalStore from, long cut) {
            this.from = from;
            this.cut = cut;
            index = from.applied().index();
        }
    }

    public SnapshotSource(Replica replica) {
        this.replica = replica;
    }

    /** Piece 0 starts a copy. */
    public JournalPiece piece(String member, long number) throws IOException {
        var answer = new CompletableFuture<Query.Piece>();
        Copy copy;
        synchronized (this) {
            if (number == 0) {
                end(byMember.put(member, new Copy(replica.local(), --lastCut)));
            }
            copy = byMember.get(member);
            if (copy == null || copy.pieces++ != number || !copy.from.equals(replica.local())) {
                throw new IOException(BROKEN_OFF);
            }
            copy.expiresNanos = System.nanoTime() + IDLE_NANOS_MAX;
            copy.from.read(new Query.NextPiece(copy.cut, number == 0), answer::complete);
        }
        CompletableFuture.anyOf(answer, copy.from.closed)
                .completeOnTimeout(false, PIECE_SECONDS_MAX, TimeUnit.SECONDS)
                .join();
        if (!answer.isDone()) {
            throw new IOException(
                    copy.from.closed.isDone()
                            ? BROKEN_OFF
                            : "its store gave no piece of the copy within %d s".formatted(PIECE_SECONDS_MAX));
        }
        Query.Piece next = answer.join();
        JournalPiece piece = next.piece();
        if (piece == null) {
            throw Objects.requireNonNull(next.failure());
        } else if (piece.last()) {
            copy.expiresNanos = System.nanoTime() + INDEXING_NANOS_MAX;
        }
        return piece;
    }

    /** For each member that is copying, the entry after which it will need the log. Forgets those that have gone quiet. */
    public synchronized Map<String, Long> underWay() {
        Map<String, Long> indexes = new HashMap<>();
        for (Iterator<Map.Entry<String, Copy>> all = byMember.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<String, Copy> each = all.next();
            if (System.nanoTime() - each.getValue().expiresNanos > 0) {
                end(each.getValue());
                all.remove();
            } else {
                indexes.put(each.getKey(), each.getValue().index);
            }
        }
        return indexes;
    }

    /** The member follows the log again. */
    public synchronized void forget(String member) {
        end(byMember.remove(member));
    }

    private static void end(@Nullable Copy copy) {
        if (copy != null) {
            copy.from.read(new Query.EndCut(copy.cut), wasOpen -> {});
        }
    }
}
