package dev.lanner.web.call;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Shares a quarter of the heap among the bodies and listings of all calls, so that they wait rather than exhaust it. */
public final class MemoryBudget {
    private static final int UNIT = 1024;
    private static final int SMALL_UNITS = 1024;
    private static final Duration WAIT_MAX = Duration.ofSeconds(20);

    private final long heapBytes;
    private final AtomicBoolean holderWaits = new AtomicBoolean();

    /** Not fair, so that small calls pass a large one that waits. */
    private final Semaphore units;

    /** Bounds the calls that wait, because each may hold a message's first part that no share covers yet. */
    private final Semaphore waiters;

    /** A call that needs more than this runs alone among the large ones, and still leaves room for the small. */
    private final int unitsPerCallMax;

    public MemoryBudget(long heapBytes) {
        this.heapBytes = heapBytes;
        int all = (int) Math.min(Integer.MAX_VALUE / 4, heapBytes / 4 / UNIT);
        units = new Semaphore(all);
        waiters = new Semaphore(Math.max(1, all / SMALL_UNITS));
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
            if (tryToAdd(more)) {
                return;
            } else if (exceedsHeap(more)) {
                throw new LannerException(
                        ErrorCode.MESSAGE_TOO_LARGE,
                        ("This call needs about %d MiB, over half of the server's %d MiB heap, so nothing was"
                                        + " done. Use a raw body or maxBodyBytes, or raise -Xmx.")
                                .formatted((bytes + more) >> 20, heapBytes >> 20));
            }
            int lacking = unitsFor(more) - held;
            if (!(held > SMALL_UNITS ? awaitAsOnlyHolder(lacking) : await(lacking))) {
                throw new LannerException(
                        ErrorCode.UNAVAILABLE,
                        "Other calls' bodies fill their quarter of the server's %d MiB heap, so nothing was done. Try again."
                                .formatted(heapBytes >> 20));
            }
            grow(more);
        }

        boolean tryToAdd(long more) {
            if (exceedsHeap(more) || !units.tryAcquire(unitsFor(more) - held)) {
                return false;
            }
            grow(more);
            return true;
        }

        /** The queue manager shares the heap, and has to recover if that runs out. */
        private boolean exceedsHeap(long more) {
            return bytes + more > heapBytes / 2;
        }

        private int unitsFor(long more) {
            return (int) Math.min(unitsPerCallMax, (bytes + more + UNIT - 1) / UNIT);
        }

        private void grow(long more) {
            held = unitsFor(more);
            bytes += more;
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

    /** Two calls that each hold much and wait for more would wait for each other, so the second gives up at once. */
    private boolean awaitAsOnlyHolder(int wanted) {
        if (!holderWaits.compareAndSet(false, true)) {
            return false;
        }
        try {
            return await(wanted);
        } finally {
            holderWaits.set(false);
        }
    }

    private boolean await(int wanted) {
        if (!waiters.tryAcquire()) {
            return false;
        }
        try {
            return units.tryAcquire(wanted, WAIT_MAX.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiters.release();
        }
    }
}
