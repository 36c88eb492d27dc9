package dev.lanner.manager.store;

import org.jspecify.annotations.Nullable;

/** Entries in some order, valid until the index next changes. */
interface Walk {
    /** Returns null at the end. */
    @Nullable
    Entry next();
}
