package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.OUTSTANDING;

import dev.lanner.benchmark.row.Row;
import java.util.concurrent.Semaphore;

/** Pauses producers at so many outstanding messages. Room comes back in lumps, so that wake-ups are rare. */
final class Throttle {
    private static final int LUMPS = 5;
    private static final int EXPRESS_BURST = 100;

    private final Semaphore room;
    private final int lump;

    Throttle(Row row) {
        room = new Semaphore(row.number(OUTSTANDING));
        lump = Math.max(1, row.number(OUTSTANDING) / LUMPS);
    }

    /** How many messages a producer sends before it looks up. */
    static int burstOf(Row row) {
        return row.number(BATCH) > 0 ? row.number(BATCH) : row.is(EXPRESS) ? EXPRESS_BURST : 1;
    }

    void awaitRoom(int messages) throws InterruptedException {
        room.acquire(messages);
    }

    void onArrival(int arrivals) {
        if (arrivals % lump == 0) {
            room.release(lump);
        }
    }
}
