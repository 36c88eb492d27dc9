package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Appends to the journal, for any number of threads. Appending waits for no I/O, and writing waits for a sync only at
 * the end of a segment. Once a write or a sync has failed, every later one fails: a retry would prove nothing.
 */
public final class JournalWriter implements Closeable {
    private final Disk disk;
    private final Catalog catalog;
    private final int segmentBytes;
    private final int epoch;
    private final PendingBatches pending;
    private final Encoder emptyBatch = new Encoder(BatchHeader.BLOCK_BYTES);

    // Taken in this order. Changing the segment or its file takes both.
    private final Object writeLock = new Object();
    private final Object syncLock = new Object();

    private Segment segment;
    private DiskFile file;
    private boolean sealed;
    private volatile Mark written;
    private volatile Mark flushed;
    private volatile @Nullable Throwable stopped;

    /**
     * How far the journal has come since it was opened.
     *
     * @param position of the last record
     * @param bytes of all batches, with their padding
     */
    public record Mark(long position, long bytes, Location end) {}

    public JournalWriter(Disk disk, Catalog catalog, Tail tail, int segmentBytes, int batchBytes) throws IOException {
        this.disk = disk;
        this.catalog = catalog;
        this.segmentBytes = segmentBytes;
        epoch = tail.epoch();
        pending = new PendingBatches(batchBytes);
        segment = tail.segment();
        sealed = tail.sealed();
        written = new Mark(0, 0, new Location(segment.number(), tail.offset()));
        flushed = written;
        file = disk.open(segment.fileName());
    }

    /** Adds a record whose encoding takes exactly {@code recordBytes}, and returns its position. */
    public <T> long append(T record, int recordBytes, BiConsumer<T, Encoder> encoding) {
        return pending.append(record, recordBytes, encoding);
    }

    public long appendedPosition() {
        return pending.position();
    }

    /** The bytes that are written or waiting to be. */
    public long appendedBytes() {
        return pending.bytes() + written.bytes();
    }

    public Mark written() {
        return written;
    }

    public Mark flushed() {
        return flushed;
    }

    /** Hands every record appended so far to the operating system. */
    public void write() throws IOException {
        long target = pending.position();
        synchronized (writeLock) {
            checkRunning();
            try {
                while (written.position() < target) {
                    PendingBatches.Pending next = pending.take();
                    writeBatch(next.batch, next.position);
                    pending.release(next);
                    sealed = false;
                }
            } catch (Throwable e) {
                stopped = e;
                throw e;
            }
        }
    }

    public void flush() throws IOException {
        write();
        sync(written);
    }

    /** Flushes, and adds an empty batch that vouches for the others, so that damage cannot pass for a torn tail. */
    public void seal() throws IOException {
        synchronized (writeLock) {
            flush();
            if (sealed) {
                return;
            }
            try {
                writeBatch(BatchHeader.begin(emptyBatch), written.position());
                sealed = true;
            } catch (Throwable e) {
                stopped = e;
                throw e;
            }
        }
        sync(written);
    }

    /** Writes nothing more, not even what is pending. */
    @Override
    public void close() throws IOException {
        synchronized (writeLock) {
            synchronized (syncLock) {
                stopped = new IOException("the journal is closed");
                file.close();
            }
        }
    }

    private void sync(Mark wanted) throws IOException {
        synchronized (syncLock) {
            checkRunning();
            if (flushed.bytes() < wanted.bytes()) {
                Mark covered = written;
                try {
                    file.sync();
                } catch (Throwable e) {
                    stopped = e;
                    throw e;
                }
                flushed = covered;
            }
        }
    }

    private void writeBatch(Encoder batch, long position) throws IOException {
        if (shouldRoll(BatchHeader.padded(batch.size()))) {
            roll();
        }
        written = put(batch, position, false);
    }

    /** A batch that fits no segment stretches an empty one. A growing file syncs slowly, so it yields to a spare. */
    private boolean shouldRoll(int batchBytes) {
        int offset = written.end().offset();
        boolean full = offset > 0 && offset + batchBytes + BatchHeader.BLOCK_BYTES > segmentBytes;
        return full || (segment.bytes() == 0 && !catalog.after(segment.number()).isEmpty());
    }

    private void roll() throws IOException {
        Segment next = catalog.nextOrNew(segment.number());
        synchronized (syncLock) {
            checkRunning();
            try {
                Mark end = put(BatchHeader.begin(new Encoder(BatchHeader.BLOCK_BYTES)), written.position(), true);
                file.sync();
                file.close();
                file = disk.open(next.fileName());
                segment = next;
                written = new Mark(end.position(), end.bytes(), new Location(next.number(), 0));
                flushed = written;
            } catch (Throwable e) {
                stopped = e; // Before the lock is free, or a waiting thread would repeat the failed sync.
                throw e;
            }
        }
    }

    private Mark put(Encoder batch, long position, boolean last) throws IOException {
        int offset = written.end().offset();
        int length = BatchHeader.padded(batch.size());
        BatchHeader.finish(batch, segment.salt(), offset, epoch, flushed.end().offset(), last);
        Arrays.fill(batch.array(), batch.size(), length, (byte) 0);
        file.write(offset, batch.array(), 0, length);
        return new Mark(position, written.bytes() + length, new Location(segment.number(), offset + length));
    }

    private void checkRunning() throws IOException {
        Throwable cause = stopped;
        if (cause != null) {
            throw new IOException(cause.getMessage(), cause);
        }
    }
}
