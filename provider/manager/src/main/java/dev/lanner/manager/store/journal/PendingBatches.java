package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Encoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;

/** The records that are appended but not yet written, already laid out as batches. No call waits for I/O. */
final class PendingBatches {
    private static final int IDLE_BUFFERS_MAX = 3;

    private final int batchBytes;
    private final Deque<Pending> queue = new ArrayDeque<>();
    private final Deque<Pending> idle = new ArrayDeque<>();
    private volatile long position;
    private volatile long bytes;

    /** A batch and the position of its last record. */
    static final class Pending {
        final Encoder batch = new Encoder(BatchHeader.BLOCK_BYTES);
        long position;
    }

    PendingBatches(int batchBytes) {
        this.batchBytes = batchBytes;
    }

    synchronized <T> long append(T record, int recordBytes, BiConsumer<T, Encoder> encoding) {
        Pending last = queue.peekLast();
        if (last == null || last.batch.size() + recordBytes > batchBytes) {
            last = idle.isEmpty() ? new Pending() : idle.pop();
            BatchHeader.begin(last.batch);
            queue.add(last);
        }
        last.batch.makeRoom(recordBytes + BatchHeader.BLOCK_BYTES); // For its padding too.
        encoding.accept(record, last.batch);
        last.position = position + 1;
        position = last.position;
        bytes += recordBytes;
        return last.position;
    }

    synchronized Pending take() {
        return queue.remove();
    }

    /** Takes back a batch that has been written. */
    synchronized void release(Pending written) {
        bytes -= written.batch.size() - BatchHeader.BYTES;
        if (written.batch.array().length <= Batch.REUSED_BYTES_MAX && idle.size() < IDLE_BUFFERS_MAX) {
            idle.push(written);
        }
    }

    long position() {
        return position;
    }

    long bytes() {
        return bytes;
    }
}
