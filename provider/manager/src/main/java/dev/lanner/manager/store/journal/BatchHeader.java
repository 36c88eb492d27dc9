package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Encoder;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What precedes a batch's payload: the salt, these fields, and a checksum that also covers the header's offset.
 *
 * @param epoch rises each time the store is opened, so a batch left beyond a torn tail never follows a newer one
 * @param flushed the segment was known to be on disk up to this offset when the batch was written
 * @param last whether the batch ends its segment
 */
record BatchHeader(int epoch, int flushed, int payloadBytes, boolean last, int payloadChecksum) {
    static final int BYTES = 29;

    /** A batch starts on a block boundary, so writing it never touches a sector that holds confirmed bytes. */
    static final int BLOCK_BYTES = 4096;

    private static final int CHECKED_BYTES = BYTES - Integer.BYTES;

    /** Empties a buffer and leaves room for the header. */
    static Encoder begin(Encoder batch) {
        batch.clear();
        return batch.int64(0).int64(0).int64(0).int32(0).int8(0);
    }

    /** Fills in the header of a buffer from {@link #begin}. */
    static void finish(Encoder batch, long salt, int offset, int epoch, int flushed, boolean last) {
        int payloadBytes = batch.size() - BYTES;
        ByteBuffer.wrap(batch.array())
                .putLong(salt)
                .putInt(epoch)
                .putInt(flushed)
                .putInt(payloadBytes)
                .put((byte) (last ? 1 : 0))
                .putInt(Checksum.of(batch.array(), BYTES, payloadBytes))
                .putInt(Checksum.of(batch.array(), 0, CHECKED_BYTES) ^ offset);
    }

    /** Returns null unless these bytes were written at this offset with this salt. */
    static @Nullable BatchHeader parse(byte[] bytes, int start, long salt, int offset) {
        ByteBuffer in = ByteBuffer.wrap(bytes, start, BYTES);
        if (in.getLong() != salt) {
            return null;
        }
        var header = new BatchHeader(in.getInt(), in.getInt(), in.getInt(), in.get() != 0, in.getInt());
        return in.getInt() == (Checksum.of(bytes, start, CHECKED_BYTES) ^ offset) && header.isPossibleAt(offset)
                ? header
                : null;
    }

    /** A checksum of 32 bits can match by chance, and the readers step and allocate by these numbers. */
    private boolean isPossibleAt(int offset) {
        return epoch >= 0
                && flushed >= 0
                && flushed <= offset
                && payloadBytes >= 0
                && payloadBytes <= Segment.BYTES_MAX - offset;
    }

    static int padded(int bytes) {
        return (bytes + BLOCK_BYTES - 1) & -BLOCK_BYTES;
    }

    /** The distance to the next batch. A compacted segment is never appended to, so it needs no padding. */
    int span(Segment segment) {
        return segment.isCompacted() ? BYTES + payloadBytes : padded(BYTES + payloadBytes);
    }
}
