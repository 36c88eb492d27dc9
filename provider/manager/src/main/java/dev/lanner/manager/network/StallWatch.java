package dev.lanner.manager.network;

import io.netty.channel.EventLoop;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Finds out when a link's transfer has stood still for a while. It costs nothing between transfers. */
@SuppressWarnings("FutureReturnValueIgnored") // A check that is no longer needed finds that out itself.
final class StallWatch {
    static final int SECONDS = 3;

    private final EventLoop loop;
    private final BooleanSupplier isUnderWay;
    private final LongSupplier progress;
    private final Runnable onStall;
    private boolean watching;

    /** @param onStall runs again and again while the progress stays the same */
    StallWatch(EventLoop loop, BooleanSupplier isUnderWay, LongSupplier progress, Runnable onStall) {
        this.loop = loop;
        this.isUnderWay = isUnderWay;
        this.progress = progress;
        this.onStall = onStall;
    }

    void start() {
        if (!watching && !loop.isShuttingDown()) {
            watching = true;
            long before = progress.getAsLong();
            loop.schedule(() -> check(before), SECONDS, TimeUnit.SECONDS);
        }
    }

    private void check(long before) {
        watching = false;
        if (isUnderWay.getAsBoolean()) {
            if (progress.getAsLong() == before) {
                onStall.run();
            }
            start();
        }
    }
}
