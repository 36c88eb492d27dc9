package dev.lanner.manager.store.h2;

import org.jspecify.annotations.Nullable;

/** The key of every table: up to three numbers, compared in order. */
public record Key(long first, long second, long third) implements Comparable<Key> {
    public static Key of(long first) {
        return new Key(first, 0, 0);
    }

    public static Key of(long first, long second) {
        return new Key(first, second, 0);
    }

    @Override
    public int compareTo(Key other) {
        if (first != other.first) {
            return Long.compare(first, other.first);
        }
        return second != other.second ? Long.compare(second, other.second) : Long.compare(third, other.third);
    }

    // Written out, because the generated methods take tens of milliseconds to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode((first * 1_000_003 + third) * 31 + second);
    }
}
