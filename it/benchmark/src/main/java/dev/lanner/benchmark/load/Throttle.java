package dev.lanner.benchmark.load;

import java.util.concurrent.Semaphore;

/** Pauses producers at so many outstanding messages. Room comes back in lumps, so that wake-ups are rare. */
final class Throttle {
    static final int USUAL = 5_000;
    private static final int LUMP = 1_000;

    private final Semaphore batches;

    Throttle() {
        this(USUAL);
    }

    Throttle(int outstandingMax) {
        batches = new Semaphore(outstandingMax / Style.BATCH);
    }

    void awaitRoomForBatch() throws InterruptedException {
        batches.acquire();
    }

    void onArrival(int arrivals) {
        if (arrivals % LUMP == 0) {
            batches.release(LUMP / Style.BATCH);
        }
    }
}
