package dev.lanner.manager.store.index;

import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The tag indexes that are in use. They cost far more than an entry's own row, so they exist only while wanted. */
public final class Tags {
    private static final int IDLE_TICKS_MAX = 600;

    private final IndexFile file;
    private final Table<Entry> entries;
    private final Map<Long, TagIndex> byId = new HashMap<>();
    private final Map<Long, TagIndex> byCorrelation = new HashMap<>();
    private final List<Map<Long, TagIndex>> kinds = List.of(byId, byCorrelation);
    private final Deque<TagIndex> unbuilt = new ArrayDeque<>();

    Tags(IndexFile file, Table<Entry> entries) {
        this.file = file;
        this.entries = entries;
    }

    /** The shelf's index, built or not, if it has one. Asking keeps it alive. */
    @Nullable
    public TagIndex find(long shelf, boolean correlation) {
        TagIndex index = (correlation ? byCorrelation : byId).get(shelf);
        if (index != null) {
            index.touch();
        }
        return index;
    }

    public TagIndex findOrStart(long shelf, boolean correlation) {
        TagIndex index = find(shelf, correlation);
        if (index == null) {
            index = new TagIndex(file, entries, shelf, correlation);
            (correlation ? byCorrelation : byId).put(shelf, index);
            unbuilt.add(index);
        }
        return index;
    }

    /** Builds one index at a time, which bounds the memory. Returns whether there was anything to do. */
    public boolean buildStep() {
        TagIndex index = unbuilt.peek();
        if (index == null) {
            return false;
        }
        index.buildStep();
        if (index.isBuilt()) {
            unbuilt.remove();
        }
        return true;
    }

    void add(Entry entry) {
        update(entry, TagIndex::add);
    }

    void remove(Entry entry) {
        update(entry, TagIndex::remove);
    }

    public void tick() {
        for (Map<Long, TagIndex> kind : kinds) {
            for (Iterator<TagIndex> indexes = kind.values().iterator(); indexes.hasNext(); ) {
                TagIndex index = indexes.next();
                if (index.tick() >= IDLE_TICKS_MAX) {
                    indexes.remove();
                    unbuilt.remove(index);
                    file.dropLater(index.name());
                }
            }
        }
    }

    private void update(Entry entry, BiConsumer<TagIndex, Entry> change) {
        for (Map<Long, TagIndex> kind : kinds) {
            TagIndex index = kind.isEmpty() ? null : kind.get(entry.shelf());
            if (index != null) {
                change.accept(index, entry);
            }
        }
    }
}
