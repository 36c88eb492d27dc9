package dev.lanner.web.call;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Shares a quarter of the heap among the bodies and listings of all calls, so that they wait rather than exhaust it. */
public final class MemoryBudget {
    private static final int UNIT = 1024;
    private static final Duration WAIT_MAX = Duration.ofSeconds(20);

    private final long heapBytes;

    /** Not fair, so that small calls pass a large one that waits. */
    private final Semaphore units;

    /** A call that needs more than this runs alone among the large ones, and still leaves room for the small. */
    private final int unitsPerCallMax;

    public MemoryBudget(long heapBytes) {
        this.heapBytes = heapBytes;
        int all = (int) Math.min(Integer.MAX_VALUE / 4, heapBytes / 4 / UNIT);
        units = new Semaphore(all);
        unitsPerCallMax = all * 3 / 4;
    }

    /** One call's part. */
    final class Share implements AutoCloseable {
        private long bytes;
        private int held;

        long bytes() {
            return bytes;
        }

        void add(long more) {
            if (bytes + more > heapBytes / 5 * 4) {
                throw new LannerException(
                        ErrorCode.MESSAGE_TOO_LARGE,
                        ("This call needs about %d MiB, and the server's heap has %d MiB, so nothing was done."
                                        + " A raw body needs less than JSON. Or raise -Xmx.")
                                .formatted((bytes + more) >> 20, heapBytes >> 20));
            }
            int wanted = (int) Math.min(unitsPerCallMax, (bytes + more + UNIT - 1) / UNIT);
            if (wanted > held && !acquire(wanted - held)) {
                throw new LannerException(
                        ErrorCode.UNAVAILABLE,
                        "Other calls' bodies have filled their part of the heap for %d s, so nothing was done. Try again."
                                .formatted(WAIT_MAX.toSeconds()));
            }
            bytes += more;
            held = wanted;
        }

        @Override
        public void close() {
            units.release(held);
            held = 0;
            bytes = 0;
        }
    }

    Share newShare() {
        return new Share();
    }

    private boolean acquire(int wanted) {
        try {
            return units.tryAcquire(wanted, WAIT_MAX.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
