package dev.lanner.benchmark.provider;

import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.FLOOR;
import static dev.lanner.benchmark.row.Setting.ON;

import dev.lanner.benchmark.row.Row;
import dev.lanner.benchmark.row.Setting;
import java.util.Locale;

/** What is measured. */
public enum Provider {
    LANNER,
    ARTEMIS,
    /** Artemis with its libaio journal. */
    LIBAIO,
    CLASSIC,
    /** Not a provider, but the least that any must do. */
    FLOOR;

    public boolean isPeer() {
        return this != LANNER && this != FLOOR;
    }

    /** Whose libraries it uses, and what a row calls it. */
    public Provider family() {
        return this == LIBAIO ? ARTEMIS : this;
    }

    public boolean runs(Row row) {
        return switch (this) {
            case FLOOR -> row.is(Setting.FLOOR);
            case LIBAIO -> ARTEMIS.runs(row) && !row.is(EXPRESS) && !row.inAppServer();
            default -> row.text(ON).contains(toString());
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
