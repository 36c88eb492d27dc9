package dev.lanner.manager.store.h2;

import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.h2.mvstore.Cursor;
import org.jspecify.annotations.Nullable;

/** A table's rows in key order, from H2 and the overlay together. Valid until the table next changes. */
public final class Rows<V> {
    private final Cursor<Key, V> stored;
    private final Iterator<Map.Entry<Key, V>> overlay;
    private Map.@Nullable Entry<Key, V> nextStored;
    private Map.@Nullable Entry<Key, V> nextInOverlay;
    private Map.@Nullable Entry<Key, V> current;

    Rows(Cursor<Key, V> stored, Iterator<Map.Entry<Key, V>> overlay) {
        this.stored = stored;
        this.overlay = overlay;
    }

    /** Moves to the next row, and returns false if there is none. */
    public boolean next() {
        if (nextStored == null && stored.hasNext()) {
            nextStored = Map.entry(stored.next(), stored.getValue());
        }
        if (nextInOverlay == null && overlay.hasNext()) {
            nextInOverlay = overlay.next();
        }
        if (nextInOverlay == null
                || (nextStored != null && nextStored.getKey().compareTo(nextInOverlay.getKey()) < 0)) {
            current = nextStored;
            nextStored = null;
        } else {
            current = nextInOverlay;
            nextInOverlay = null;
        }
        return current != null;
    }

    /** Like {@link #next}, but also false once the keys no longer begin with this number. */
    public boolean nextWithin(long first) {
        return next() && key().first() == first;
    }

    public Key key() {
        return Objects.requireNonNull(current).getKey();
    }

    public V value() {
        return Objects.requireNonNull(current).getValue();
    }
}
