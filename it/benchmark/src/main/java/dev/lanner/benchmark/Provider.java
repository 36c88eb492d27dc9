package dev.lanner.benchmark;

import java.util.Locale;

/** What is measured. */
enum Provider {
    LANNER,
    ARTEMIS,
    CLASSIC,
    /** Not a provider, but the least that any must do. */
    FLOOR,
    /** Not a provider, but an XA resource that does nothing at all. */
    IDLE;

    boolean isPeer() {
        return this == ARTEMIS || this == CLASSIC;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
