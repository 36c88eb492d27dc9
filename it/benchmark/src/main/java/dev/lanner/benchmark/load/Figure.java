package dev.lanner.benchmark.load;

import dev.lanner.benchmark.row.Row;
import java.util.Locale;

/** Something that a row measures. */
public enum Figure {
    RATE("", Unit.PER_SECOND, true),
    FILL(" fill", Unit.PER_SECOND, true),
    DRAIN(" drain", Unit.PER_SECOND, true),
    IMPORT(" import", Unit.PER_SECOND, true),
    EXPORT(" export", Unit.PER_SECOND, true),
    OFFERED(" offered", Unit.PER_SECOND, false),
    P99(" p99", Unit.MILLISECONDS, true),
    P999(" p99.9", Unit.MILLISECONDS, true),
    START(" first message", Unit.SECONDS, true),
    RESTART(" restart", Unit.SECONDS, true),
    PROCESSOR(" share of one core", Unit.PERCENT, true),
    RESIDENT(" resident memory", Unit.MEBIBYTES, true),
    PEAK_RESIDENT(" peak resident memory", Unit.MEBIBYTES, false),
    EMPTY_FOLDER(" folder, empty", Unit.MEBIBYTES, false),
    FOLDER(" folder, afterwards", Unit.MEBIBYTES, false);

    private enum Unit {
        PER_SECOND,
        MILLISECONDS,
        SECONDS,
        PERCENT,
        MEBIBYTES
    }

    private final String suffix;
    private final Unit unit;
    private final boolean hasGoal;

    Figure(String suffix, Unit unit, boolean hasGoal) {
        this.suffix = suffix;
        this.unit = unit;
        this.hasGoal = hasGoal;
    }

    public String title(Row row) {
        return row.name() + suffix;
    }

    public boolean hasGoal() {
        return hasGoal;
    }

    public boolean isRate() {
        return unit == Unit.PER_SECOND;
    }

    public String format(double value) {
        String pattern = switch (unit) {
            case PER_SECOND -> value < 100 ? "%.1f/s" : "%,.0f/s";
            case MILLISECONDS -> "%,.2f ms";
            case SECONDS -> "%.2f s";
            case PERCENT -> "%.2f%%";
            case MEBIBYTES -> "%,.0f MiB";
        };
        return String.format(Locale.ROOT, pattern, value);
    }

    /** How many times better the value is than the other. */
    public double advantage(double value, double other) {
        return isRate() ? value / other : other / value;
    }

    public Sample of(double value) {
        return new Sample(this, value, Double.NaN, true);
    }
}
