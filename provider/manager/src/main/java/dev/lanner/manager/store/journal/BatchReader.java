package dev.lanner.manager.store.journal;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads batches through a window, so that many small ones cost one system call. */
public final class BatchReader {
    /** A limit for a segment that is no longer written. */
    public static final int WHOLE = Integer.MAX_VALUE;

    private final SegmentFiles files;
    private final int readAheadBytes;
    private byte[] window = {};
    private long windowSalt;
    private int windowOffset;
    private int windowBytes;

    public BatchReader(SegmentFiles files, int readAheadBytes) {
        this.files = files;
        this.readAheadBytes = readAheadBytes;
    }

    /**
     * Reads a batch that is known to have been flushed.
     *
     * @param limit the bytes from this offset on may still change, so they are not read ahead
     * @throws LannerException {@code STORE_DAMAGED} if it is not there
     */
    public Batch read(Segment segment, int offset, int limit) throws IOException {
        BatchHeader header = header(segment, offset, limit);
        Batch batch = header == null ? null : payload(segment, offset, limit, header);
        if (batch == null) {
            throw Damage.at(files.disk(), segment, offset);
        }
        return batch;
    }

    @Nullable
    BatchHeader header(Segment segment, int offset, int limit) throws IOException {
        return load(segment, offset, BatchHeader.BYTES, limit)
                ? BatchHeader.parse(window, offset - windowOffset, segment.salt(), offset)
                : null;
    }

    @Nullable
    Batch payload(Segment segment, int offset, int limit, BatchHeader header) throws IOException {
        int length = header.payloadBytes();
        if (!load(segment, offset, BatchHeader.BYTES + length, limit)) {
            return null;
        }
        int start = offset - windowOffset + BatchHeader.BYTES;
        return Checksum.of(window, start, length) == header.payloadChecksum()
                ? new Batch(ByteBuffer.wrap(window, start, length), windowOffset, header.span(segment), header.last())
                : null;
    }

    /** Reads only what the window lacks. */
    private boolean load(Segment segment, int offset, int length, int limit) throws IOException {
        int start = offset - windowOffset;
        int kept = windowSalt == segment.salt() && start >= 0 ? Math.max(0, windowBytes - start) : 0;
        if (kept >= length) {
            return true;
        }
        int wanted = Math.max(length, readAheadBytes);
        byte[] before = window;
        if (wanted > window.length || window.length > Batch.REUSED_BYTES_MAX) {
            if (length > readAheadBytes && files.read(segment.file(), offset + length - 1, new byte[1], 0, 1) == 0) {
                return false; // Nothing is allocated for more than the file has.
            }
            window = new byte[wanted];
        }
        System.arraycopy(before, kept == 0 ? 0 : start, window, 0, kept);
        windowSalt = segment.salt();
        windowOffset = offset;
        windowBytes = kept; // In case the read fails.
        int missing = Math.max(0, Math.min(wanted, limit - offset) - kept);
        windowBytes += files.read(segment.file(), offset + kept, window, kept, missing);
        return windowBytes >= length;
    }
}
