package dev.lanner.benchmark;

import static dev.lanner.benchmark.row.Setting.DEPTH;

import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.row.Row;
import dev.lanner.benchmark.row.Setting;

/** How much time a row gets. JVMs that have just started get a longer warm-up. */
enum Pace {
    FULL(
            "warm-up-least-ms=4000 warm-up-most-ms=15000 window-ms=1000 measure-ms=3000 latency-ms=30000 idle-ms=10000",
            "warm-up-least-ms=25000 warm-up-most-ms=40000"),
    SURVEY(
            "warm-up-least-ms=600 warm-up-most-ms=1200 window-ms=150 measure-ms=700 latency-ms=3000 idle-ms=2500"
                    + " patience-ms=15000 limit-ms=90000",
            "warm-up-least-ms=4000 warm-up-most-ms=5000 window-ms=500");

    private static final int SURVEY_DEPTH_DIVISOR = 10;

    private final String warm;
    private final String cold;

    Pace(String warm, String cold) {
        this.warm = warm;
        this.cold = cold;
    }

    boolean hasTimeFor(Row row, Provider provider) {
        return this == FULL
                || provider == Provider.FLOOR
                || row.text(Setting.SURVEY).contains(provider.family().toString());
    }

    Row applyTo(Row row, boolean warmJvms) {
        Row timed = Row.parse(warmJvms ? warm : warm + " " + cold).with(row);
        return this == FULL ? timed : timed.with(DEPTH, row.number(DEPTH) / SURVEY_DEPTH_DIVISOR);
    }

    @Override
    public String toString() {
        return this == FULL ? "Full run" : "Survey, with short warm-ups and a tenth of each depth";
    }
}
