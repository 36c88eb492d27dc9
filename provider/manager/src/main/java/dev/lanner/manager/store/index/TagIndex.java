package dev.lanner.manager.store.index;

import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.h2.Table;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/** Finds one shelf's entries by one kind of tag. It is built in steps while the shelf keeps changing. */
public final class TagIndex {
    private static final int STEP_ROWS = 256;

    /** Tags come in random order. Sorting a run of them first lets each page of H2 take many at once. */
    private static final int RUN_ROWS = 128 * 1024;

    private final long shelf;
    private final boolean correlation;
    private final String name;
    private final Table<Entry> entries;
    private final Table<Boolean> rows;
    private final NavigableSet<Key> run = new TreeSet<>();
    private long gatheredThrough;
    private boolean gatheredAll;
    private boolean inserting;
    private int idleTicks;

    TagIndex(IndexFile file, Table<Entry> entries, long shelf, boolean correlation) {
        this.shelf = shelf;
        this.correlation = correlation;
        this.entries = entries;
        name = file.newScratchName();
        rows = file.scratch(name);
    }

    public static long tagOf(Entry entry, boolean correlation) {
        return correlation ? entry.correlationTag() : entry.idTag();
    }

    String name() {
        return name;
    }

    public boolean isBuilt() {
        return gatheredAll && run.isEmpty();
    }

    void buildStep() {
        if (inserting) {
            for (int i = 0; i < STEP_ROWS && !run.isEmpty(); i++) {
                rows.put(Objects.requireNonNull(run.pollFirst()), true);
            }
            inserting = !run.isEmpty();
            return;
        }
        Rows<Entry> cursor = entries.from(new Key(shelf, gatheredThrough, 1));
        for (int i = 0; i < STEP_ROWS && !gatheredAll; i++) {
            gatheredAll = !cursor.nextWithin(shelf);
            if (!gatheredAll) {
                Entry entry = cursor.value();
                gatheredThrough = entry.key();
                if (isTagged(entry)) {
                    run.add(keyOf(entry));
                }
            }
        }
        inserting = gatheredAll || run.size() >= RUN_ROWS;
    }

    void add(Entry entry) {
        if (isTagged(entry) && (gatheredAll || entry.key() <= gatheredThrough)) {
            rows.put(keyOf(entry), true);
        }
    }

    void remove(Entry entry) {
        if (isTagged(entry) && !run.remove(keyOf(entry))) {
            rows.take(keyOf(entry));
        }
    }

    /** The entries with this tag above a key, in key order. */
    public Walk after(long tag, long key) {
        Rows<Boolean> cursor = rows.from(new Key(tag, key, 1));
        return () ->
                cursor.nextWithin(tag) ? entries.get(Key.of(shelf, cursor.key().second())) : null;
    }

    void touch() {
        idleTicks = 0;
    }

    /** Returns the number of ticks since it was last wanted. */
    int tick() {
        return ++idleTicks;
    }

    private boolean isTagged(Entry entry) {
        return !correlation || entry.correlationTag() != 0;
    }

    private Key keyOf(Entry entry) {
        return Key.of(tagOf(entry, correlation), entry.key());
    }
}
