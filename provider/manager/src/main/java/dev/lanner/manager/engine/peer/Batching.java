package dev.lanner.manager.engine.peer;

import dev.lanner.manager.engine.base.Time;

/**
 * Holds a link's cargo back for a moment while senders bring it message by message. Otherwise each send would cost both
 * queue managers a flush, which the next send has to wait behind. A request that waits for its reply is never held.
 */
final class Batching {
    private static final long HOLD_MILLIS = 4;

    /** So many batches within that time start it, and a held batch of so many frames keeps it going. */
    private static final int BUSY = 12;

    private final Time time;
    private final Time.Alarm over;
    private final Runnable send;
    private long countedSince;
    private int batches;
    private int frames;
    private boolean holding;

    // The alarm calls this only later.
    @SuppressWarnings("NullAway")
    Batching(Time time, Runnable send) {
        this.time = time;
        this.send = send;
        over = time.alarm(this::release);
    }

    boolean isHolding() {
        return holding;
    }

    void frameSent(boolean startsBatch) {
        frames++;
        if (time.now() - countedSince >= HOLD_MILLIS) {
            countedSince = time.now();
            batches = 0;
        }
        if (startsBatch && ++batches >= BUSY) {
            hold();
        }
    }

    void stop() {
        over.cancel();
    }

    private void hold() {
        holding = true;
        over.ringBy(time.after(HOLD_MILLIS));
    }

    private void release() {
        holding = false;
        frames = 0;
        send.run();
        if (frames >= BUSY) {
            hold();
        }
    }
}
