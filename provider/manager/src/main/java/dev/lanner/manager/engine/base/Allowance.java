package dev.lanner.manager.engine.base;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;

/**
 * What one link has: its sessions and consumers, and the bytes that it has sent and no queue has yet, which are those of
 * open transactions and of unfinished messages.
 */
public final class Allowance {
    /** A link whose sessions and consumers take less has little. That is about 30 of each. */
    private static final int MODEST_HEAP_BYTES = 128 * 1024;

    private final long bytesMax;
    private final Room room;
    private long bytes;
    private long heapBytes;

    public Allowance(long bytesMax, Room room) {
        this.bytesMax = bytesMax;
        this.room = room;
    }

    /** Whether it may use the room that greedy clients have to leave. */
    public boolean isModest() {
        return heapBytes < MODEST_HEAP_BYTES;
    }

    /** A negative count gives room back. */
    public void take(Cost cost, int count) {
        heapBytes += (long) count * cost.bytes;
        room.take(cost, count);
    }

    public boolean covers(long more) {
        return more <= bytesMax - bytes;
    }

    /** A negative number gives bytes back. */
    public void spend(long more) {
        bytes += more;
    }

    public LannerException exceeded() {
        return new LannerException(
                ErrorCode.TRANSACTION_TOO_LARGE,
                "The message was not stored: a connection may have %d uncommitted bytes, and this one has %d. Commit more often, or raise that limit."
                        .formatted(bytesMax, bytes));
    }
}
