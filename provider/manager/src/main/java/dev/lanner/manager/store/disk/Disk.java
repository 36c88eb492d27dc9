package dev.lanner.manager.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/** One flat folder. Creating, renaming and deleting are durable only after {@link #syncDirectory}. */
public interface Disk {
    /** Begins the name of every file of the store, because the folder may hold other people's files too. */
    String PREFIX = "lanner-";

    /** The file that makes a folder a store. */
    String MANIFEST = PREFIX + "manifest";

    /** While this file is there, a backup or a salvage is still being written, and the folder is no store. */
    String UNFINISHED = PREFIX + "unfinished";

    /** The folder that makes a store a cluster member's. */
    String CLUSTER = PREFIX + "cluster";

    /**
     * Makes the caller the only owner until the result is closed.
     *
     * @throws LannerException {@code STORE_LOCKED}, naming the present owner
     */
    Closeable lock() throws IOException;

    List<String> list() throws IOException;

    /** Opens a file that exists. */
    DiskFile open(String name) throws IOException;

    /** Opens a file as an empty one, whether or not it exists. */
    DiskFile create(String name) throws IOException;

    long size(String name) throws IOException;

    /** Replaces the target atomically. Neither file may be open. */
    void rename(String source, String target) throws IOException;

    /** Deletes a file that is not open, if it exists. */
    void delete(String name) throws IOException;

    void syncDirectory() throws IOException;

    long freeBytes() throws IOException;

    /** Where the folder is, for messages. */
    String describe();

    /** Where the store's salts and names come from. A simulated disk has a seeded one, so that a run can be replayed. */
    default RandomGenerator random() {
        return ThreadLocalRandom.current();
    }

    default UUID newStoreId() {
        return UUID.randomUUID();
    }
}
