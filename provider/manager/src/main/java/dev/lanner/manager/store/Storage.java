package dev.lanner.manager.store;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The store as the engine sees it. No call blocks or touches a file. One thread at a time may call. */
public interface Storage {
    /** The most that the changes of one record may take, encoded. */
    int RECORD_BYTES_MAX = 10 * 1024 * 1024;

    /** An id above that of every fact on disk. Facts must be appended in the order of their ids. */
    long newId();

    /**
     * Adds a record, which survives whole or not at all. The list is not kept.
     *
     * @return its position: 1 for the first record since the store was opened, and so on
     */
    long append(List<Change> changes);

    /** Answers on the store's thread, once the record at this position has been flushed. */
    <R> void read(Query<R> query, long position, Consumer<R> answer);

    /** Whether the free space is down to what the store needs to drain, so that no message should be added. */
    boolean isFull();

    /** Whether it is down to twice that, so that a large transaction may not fit. */
    boolean isLow();

    /** Whether so much waits to be written or indexed that senders should wait. Any thread may ask. */
    boolean isBehind();

    /** Null on a single server. */
    default @Nullable Replication replication() {
        return null;
    }

    /** The free space and the floor, in words, for a refusal. */
    String describeRoom();
}
