package dev.lanner.benchmark.load;

import java.util.concurrent.Semaphore;

/** Pauses producers at 5,000 outstanding messages. Room comes back in lumps, so that wake-ups are rare. */
final class Throttle {
    private static final int OUTSTANDING_MAX = 5_000;
    private static final int LUMP = 1_000;

    private final Semaphore batches = new Semaphore(OUTSTANDING_MAX / Style.BATCH);

    void awaitRoomForBatch() throws InterruptedException {
        batches.acquire();
    }

    void onArrival(int arrivals) {
        if (arrivals % LUMP == 0) {
            batches.release(LUMP / Style.BATCH);
        }
    }
}
