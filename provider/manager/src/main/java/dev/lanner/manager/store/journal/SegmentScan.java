package dev.lanner.manager.store.journal;

import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds every sound batch of one segment, also beyond damage. It tells damage from a torn tail by the same signs as
 * {@link Recovery}, which stops at the first bad batch.
 */
final class SegmentScan {
    private static final int NONE = -1;

    private final BatchReader reader;
    private final Segment segment;
    private final int size;
    private final int flushed;
    private final Consumer<Gap> gaps;
    private int offset;
    private int batchOffset;
    private int epoch;
    private boolean ended;
    private boolean isTail;

    /**
     * @param size of the file, or 0 if it is missing
     * @param flushed it is known from elsewhere to have been on disk up to here; {@link BatchReader#WHOLE} for all of it
     */
    SegmentScan(BatchReader reader, Segment segment, int size, int flushed, Consumer<Gap> gaps) {
        this.reader = reader;
        this.segment = segment;
        this.size = size;
        this.flushed = flushed;
        this.gaps = gaps;
    }

    /** The next sound batch, or null at the end. */
    @Nullable
    Batch next() throws IOException {
        while (!ended) {
            BatchHeader header = headerAt(offset);
            Batch batch = header == null ? null : reader.payload(segment, offset, BatchReader.WHOLE, header);
            if (header != null && batch != null) {
                epoch = header.epoch();
                batchOffset = offset;
                offset += batch.span();
                if (batch.last()) {
                    end();
                }
                return batch;
            }
            crossGap();
        }
        return null;
    }

    /** Where the last batch from {@link #next} starts. */
    int batchOffset() {
        return batchOffset;
    }

    /** Whether the journal has ended in this segment. */
    boolean isTail() {
        return isTail;
    }

    private void crossGap() throws IOException {
        boolean wasFlushed = offset < flushed;
        int sound = NONE;
        int written = offset;
        boolean sawLast = false;
        int step = segment.isCompacted() ? 1 : BatchHeader.BLOCK_BYTES;
        for (int at = offset; at < size && !(wasFlushed && sound != NONE); at += step) {
            BatchHeader header = headerAt(at);
            if (header != null) {
                wasFlushed |= header.flushed() > offset;
                written = at + header.span(segment);
                sawLast = header.last();
                if (sound == NONE && reader.payload(segment, at, BatchReader.WHOLE, header) != null) {
                    sound = at;
                }
            }
        }
        if (wasFlushed && sound != NONE) {
            report(Gap.Kind.DAMAGED, offset, sound);
            offset = sound;
        } else if (size < segment.bytes() && !sawLast && (wasFlushed || written + BatchHeader.BYTES > size)) {
            report(Gap.Kind.MISSING, offset, segment.bytes());
            ended = true;
        } else if (wasFlushed) {
            int known = flushed == BatchReader.WHOLE ? size : Math.max(flushed, written);
            report(Gap.Kind.DAMAGED, offset, sawLast ? written : known);
            isTail = flushed != BatchReader.WHOLE && !sawLast;
            end();
        } else {
            if (written > offset) {
                report(Gap.Kind.TORN, offset, written);
            }
            isTail = true;
            end();
        }
    }

    private void end() {
        ended = true;
        if (size < segment.bytes()) {
            report(Gap.Kind.MISSING_ROOM, size, segment.bytes());
        }
    }

    private @Nullable BatchHeader headerAt(int at) throws IOException {
        BatchHeader header = at < size ? reader.header(segment, at, BatchReader.WHOLE) : null;
        return header == null || header.epoch() < epoch ? null : header;
    }

    private void report(Gap.Kind kind, int from, int to) {
        gaps.accept(new Gap(kind, segment, from, to - from));
    }
}
