package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Encoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;

/** The records that are appended but not yet written, already laid out as batches. No call waits for I/O. */
final class PendingBatches {
    private static final int IDLE_BUFFERS_MAX = 3;

    /** The encoder asks for room for the longest number before it writes any. */
    private static final int SLACK_BYTES = 16;

    private final int batchBytes;
    private final Deque<Pending> queue = new ArrayDeque<>();
    private final Deque<Pending> idle = new ArrayDeque<>();
    private volatile long position;
    private volatile long bytes;

    /** A batch and the position of its last record. */
    static final class Pending {
        final Encoder batch;
        long position;

        private Pending(int capacity) {
            batch = new Encoder(capacity + SLACK_BYTES);
        }
    }

    PendingBatches(int batchBytes) {
        this.batchBytes = batchBytes;
    }

    synchronized <T> long append(T record, int recordBytes, BiConsumer<T, Encoder> encoding) {
        Pending last = queue.peekLast();
        if (last == null || last.batch.size() + recordBytes > batchBytes) {
            int needed = BatchHeader.padded(BatchHeader.BYTES + recordBytes);
            last = needed <= batchBytes && !idle.isEmpty() ? idle.pop() : new Pending(Math.max(needed, batchBytes));
            BatchHeader.begin(last.batch);
            queue.add(last);
        }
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
        if (written.batch.size() <= batchBytes && idle.size() < IDLE_BUFFERS_MAX) {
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
