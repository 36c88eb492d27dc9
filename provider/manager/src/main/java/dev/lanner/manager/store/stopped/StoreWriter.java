package dev.lanner.manager.store.stopped;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.journal.NewJournal;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;

/** Makes a store out of changes, for a backup or a salvage. It has no index until it is first opened. */
public final class StoreWriter implements Closeable {
    private final NewJournal journal;
    private final Encoder scratch = new Encoder(1024);
    private long lastFactId;
    private long lastId;
    private long bytes;

    public StoreWriter(Disk disk, StoreOptions options) throws IOException {
        journal = new NewJournal(disk, options.segmentBytes(), options.batchBytes());
    }

    /** An id above every one that was added or removed so far. */
    public long newId() {
        return ++lastId;
    }

    public void add(Change change) throws IOException {
        List<Change> alone = List.of(change);
        lastFactId = ChangeCodec.lastFactId(alone, lastFactId);
        lastId = Math.max(lastId, change.id());
        scratch.clear();
        ChangeCodec.encode(alone, scratch);
        journal.add(scratch.array(), scratch.size());
        bytes += scratch.size();
    }

    public long bytes() {
        return bytes;
    }

    /** Makes it all durable, and the folder a store. */
    public void finish(UUID identity) throws IOException {
        journal.finish(identity);
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
