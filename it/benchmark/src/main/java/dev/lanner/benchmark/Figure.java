package dev.lanner.benchmark;

import java.util.Locale;

/** Something that a run measures. */
enum Figure {
    RATE("", Unit.PER_SECOND),
    FILL(" fill", Unit.PER_SECOND),
    DRAIN(" drain", Unit.PER_SECOND),
    BY_ID_SHALLOW(" by id, depth 1,000", Unit.PER_SECOND),
    BY_ID(" by id, deep", Unit.PER_SECOND),
    CURSOR_SHALLOW(" cursor, depth 1,000", Unit.PER_SECOND),
    CURSOR(" cursor, deep", Unit.PER_SECOND),
    FIRST_MESSAGE("", Unit.SECONDS),
    RESTART(" restart", Unit.SECONDS),
    EMPTY_RESTART(" restart, empty store", Unit.SECONDS),
    PROCESSOR(" share of one core", Unit.PERCENT),
    PEAK_RESIDENT(" peak resident memory", Unit.MEBIBYTES),
    EMPTY_FOLDER(" folder, empty", Unit.MEBIBYTES),
    DRAINED_FOLDER(" folder, drained", Unit.MEBIBYTES);

    private enum Unit {
        PER_SECOND,
        SECONDS,
        PERCENT,
        MEBIBYTES
    }

    private final String suffix;
    private final Unit unit;

    Figure(String suffix, Unit unit) {
        this.suffix = suffix;
        this.unit = unit;
    }

    String title(Workload workload) {
        return workload + suffix;
    }

    String format(double value) {
        return switch (unit) {
            case PER_SECOND -> String.format(Locale.ROOT, "%,.0f/s", value);
            case SECONDS -> String.format(Locale.ROOT, "%.2f s", value);
            case PERCENT -> String.format(Locale.ROOT, "%.2f%%", value);
            case MEBIBYTES -> String.format(Locale.ROOT, "%,.1f MiB", value);
        };
    }

    /** How many times better the value is than the other. */
    double advantage(double value, double other) {
        return unit == Unit.PER_SECOND ? value / other : other / value;
    }
}
