package dev.lanner.manager.store.h2;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.h2.mvstore.MVMap;
import org.jspecify.annotations.Nullable;

/** A sorted table. New rows wait in an overlay, so a row that is soon taken again never reaches H2. */
public final class Table<V> {
    private final MVMap<Key, V> map;
    private final NavigableMap<Key, V> overlay = new TreeMap<>();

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

    public @Nullable Key lowerKey(Key key) {
        Key stored = map.lowerKey(key);
        Key recent = overlay.lowerKey(key);
        return stored == null || (recent != null && recent.compareTo(stored) > 0) ? recent : stored;
    }

    public Rows<V> from(Key key) {
        return new Rows<>(map.cursor(key), overlay.tailMap(key, true).entrySet().iterator());
    }

    public Rows<V> all() {
        return from(new Key(Long.MIN_VALUE, Long.MIN_VALUE, Long.MIN_VALUE));
    }

    public long size() {
        return map.sizeAsLong() + overlay.size();
    }

    int overlaySize() {
        return overlay.size();
    }

    /** Moves up to this many of the overlay's lowest rows into H2's memory. */
    void push(int rows) {
        for (int i = 0; i < rows && !overlay.isEmpty(); i++) {
            Map.Entry<Key, V> row = overlay.pollFirstEntry();
            map.put(row.getKey(), row.getValue());
        }
    }
}
