package dev.lanner.manager.engine.queue;

import org.jspecify.annotations.Nullable;

/** Counts the messages that have come and gone since the start, in one queue or in all. */
public final class Flow {
    private final @Nullable Flow whole;
    private long arrivals;
    private long departures;

    Flow(@Nullable Flow whole) {
        this.whole = whole;
    }

    public long arrivals() {
        return arrivals;
    }

    public long departures() {
        return departures;
    }

    void count(int arrived, int departed) {
        arrivals += arrived;
        departures += departed;
        if (whole != null) {
            whole.count(arrived, departed);
        }
    }
}
