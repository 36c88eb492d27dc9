package dev.lanner.manager.engine.base;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;

/** The bytes that one link has sent and that no queue has yet: those of open transactions and of unfinished messages. */
public final class Allowance {
    private final long bytesMax;
    private long bytes;

    public Allowance(long bytesMax) {
        this.bytesMax = bytesMax;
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
