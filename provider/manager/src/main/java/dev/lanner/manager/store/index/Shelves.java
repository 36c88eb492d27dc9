package dev.lanner.manager.store.index;

import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.RowType;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.h2.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The index of entries: by key, by wake time and by tag, with each shelf's totals. */
public final class Shelves {
    public static final RowType<Entry> ENTRY = new RowType<>(
            ChangeCodec::encodeEntry,
            ChangeCodec::decodeEntry,
            entry -> 112 + Long.BYTES * entry.bodies().length + entry.state().length);
    private static final RowType<Totals> TOTALS = new RowType<>(
            (totals, out) -> out.number(totals.entries()).number(totals.bytes()),
            in -> new Totals(in.number(), in.number()),
            totals -> 32);
    private static final Totals EMPTY = new Totals(0, 0);

    private final Table<Entry> entries;
    private final Table<Boolean> wakeTimes;
    private final Table<Totals> totals;
    private final Tags tags;

    private record Totals(long entries, long bytes) {}

    Shelves(IndexFile file) {
        entries = file.table("entries", ENTRY);
        wakeTimes = file.table("wakeTimes", RowType.NOTHING);
        totals = file.table("shelves", TOTALS);
        tags = new Tags(file, entries);
    }

    public Tags tags() {
        return tags;
    }

    public void add(Entry entry) {
        entries.add(Key.of(entry.shelf(), entry.key()), entry);
        if (entry.wakeAt() != 0) {
            wakeTimes.put(wakeKey(entry), true);
        }
        tags.add(entry);
        count(entry, 1);
    }

    /** Returns null, and removes nothing, unless the entry at this key has this id. */
    @Nullable
    Entry remove(long id, long shelf, long key) {
        Entry entry = entries.take(Key.of(shelf, key));
        if (entry == null) {
            return null;
        }
        if (entry.id() != id) {
            entries.add(Key.of(shelf, key), entry);
            return null;
        }
        if (entry.wakeAt() != 0) {
            wakeTimes.take(wakeKey(entry));
        }
        tags.remove(entry);
        count(entry, -1);
        return entry;
    }

    @Nullable
    public Entry find(long shelf, long key) {
        return entries.get(Key.of(shelf, key));
    }

    public Rows<Entry> all() {
        return entries.all();
    }

    public long rows() {
        return entries.size();
    }

    /** Reads every row, where asking the table would trust H2's own count. */
    public long countWaking() {
        long count = 0;
        for (Rows<Boolean> rows = wakeTimes.all(); rows.next(); ) {
            count++;
        }
        return count;
    }

    public long size(long shelf) {
        return Objects.requireNonNullElse(totals.get(Key.of(shelf)), EMPTY).entries();
    }

    /** A shelf's entries above a key, in key order. */
    public Walk after(long shelf, long key) {
        Rows<Entry> rows = entries.from(new Key(shelf, key, 1));
        return () -> rows.nextWithin(shelf) ? rows.value() : null;
    }

    /** The highest key on the shelf below this one, or 0. */
    public long keyBefore(long shelf, long key) {
        Key lower = entries.lowerKey(Key.of(shelf, key));
        return lower != null && lower.first() == shelf ? lower.second() : 0;
    }

    /** A shelf's entries that have a wake time, earliest first. */
    public Walk byWakeTime(long shelf) {
        Rows<Boolean> rows = wakeTimes.from(new Key(shelf, Long.MIN_VALUE, 0));
        return () -> rows.nextWithin(shelf) ? find(shelf, rows.key().third()) : null;
    }

    public Map<Long, Contents.Shelf> summarize() {
        Map<Long, Contents.Shelf> shelves = new HashMap<>();
        for (Rows<Totals> rows = totals.all(); rows.next(); ) {
            long shelf = rows.key().first();
            Entry earliest = byWakeTime(shelf).next();
            long wakeAt = earliest == null ? Long.MAX_VALUE : earliest.wakeAt();
            shelves.put(
                    shelf,
                    new Contents.Shelf(rows.value().entries(), rows.value().bytes(), wakeAt));
        }
        return shelves;
    }

    private void count(Entry entry, long sign) {
        Key key = Key.of(entry.shelf());
        Totals before = Objects.requireNonNullElse(totals.take(key), EMPTY);
        if (before.entries() + sign != 0) {
            totals.add(key, new Totals(before.entries() + sign, before.bytes() + sign * entry.bytes()));
        }
    }

    private static Key wakeKey(Entry entry) {
        return new Key(entry.shelf(), entry.wakeAt(), entry.key());
    }
}
