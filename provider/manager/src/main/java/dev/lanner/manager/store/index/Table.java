package dev.lanner.manager.store.index;

import java.util.LinkedHashMap;
import java.util.Map;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.jspecify.annotations.Nullable;

/** A sorted table. New rows wait in an overlay, so a row that is soon taken again never reaches H2. */
public final class Table<V> {
    private final MVMap<Key, V> map;
    private final Map<Key, V> overlay = new LinkedHashMap<>();

    Table(MVMap<Key, V> map) {
        this.map = map;
    }

    /** Adds a row whose key is not in the table. */
    public void add(Key key, V value) {
        overlay.put(key, value);
    }

    /** Adds or replaces a row that is not in the overlay. H2's memory grows at once, where it can be watched. */
    public void put(Key key, V value) {
        map.put(key, value);
    }

    public @Nullable V get(Key key) {
        V value = overlay.get(key);
        return value != null ? value : map.get(key);
    }

    /** Removes a row and returns it. */
    public @Nullable V take(Key key) {
        V value = overlay.remove(key);
        return value != null ? value : map.remove(key);
    }

    /** The rows from this key on, as they are now. */
    public Cursor<Key, V> from(Key key) {
        push();
        return map.cursor(key);
    }

    public Cursor<Key, V> all() {
        return from(new Key(Long.MIN_VALUE, Long.MIN_VALUE, Long.MIN_VALUE));
    }

    public long size() {
        return map.sizeAsLong() + overlay.size();
    }

    int overlaySize() {
        return overlay.size();
    }

    void push() {
        if (!overlay.isEmpty()) {
            overlay.forEach(map::put);
            overlay.clear();
        }
    }
}
