package dev.lanner.manager.driver;

import dev.lanner.manager.engine.Clock;

/** The machine's clocks. */
public final class SystemClock implements Clock {
    @Override
    public long monotonicMillis() {
        return Math.floorDiv(System.nanoTime(), 1_000_000);
    }

    @Override
    public long wallMillis() {
        return System.currentTimeMillis();
    }
}
