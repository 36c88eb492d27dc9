package dev.lanner.core.wire;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What a user may be allowed or denied. Any right on a queue also lets the user see it. The order is on disk. */
public enum Right {
    SEND,
    PEEK,
    /** Also to move, reject, purge and subscribe. It brings {@link #PEEK} with it. */
    RECEIVE,
    /** To peek at, receive from and purge the journal. */
    JOURNAL,
    /** To change settings, and to pause. */
    PROPERTIES,
    /** To see and change who has which right. */
    PERMISSIONS,
    DELETE,
    /** On a pattern or the machine. */
    CREATE,
    /** On the machine: to list and finish other users' prepared XA branches. */
    RECOVER;

    @SuppressWarnings("EnumOrdinal")
    public int bit() {
        return 1 << ordinal();
    }

    public static int bitsOf(Set<Right> rights) {
        return rights.stream().mapToInt(Right::bit).sum();
    }

    public static Set<Right> setOf(int bits) {
        Set<Right> rights = EnumSet.allOf(Right.class);
        rights.removeIf(right -> (bits & right.bit()) == 0);
        return rights;
    }

    /** As commands and errors spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
