package dev.lanner.cluster.replica;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** The cluster's log, as its leader writes it. */
public interface SharedLog {
    /** Gives the entry's index once a majority has flushed it and this member's store has taken it. */
    CompletableFuture<Long> add(ByteBuffer entry);

    /** Whether so many other members' disks are full that no majority has room. */
    default boolean lacksRoom() {
        return false;
    }
}
