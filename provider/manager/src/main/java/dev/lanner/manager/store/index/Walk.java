package dev.lanner.manager.store.index;

import dev.lanner.manager.store.Entry;
import org.jspecify.annotations.Nullable;

/** Entries in some order, valid until the index next changes. */
public interface Walk {
    /** Returns null at the end. */
    @Nullable
    Entry next();
}
