package dev.lanner.manager.store.stopped;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.RowType;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.h2.Table;
import dev.lanner.manager.store.index.BodyRow;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.index.Shelves;
import dev.lanner.manager.store.journal.Checksum;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.Segment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a stopped store holds, worked out afresh in a scratch file. Unlike the index it expects records to be missing: of
 * two entries in one place the newer wins, and a removal also takes an older entry that is in its place.
 */
public final class Census implements Closeable {
    private static final int MEMORY_MIB = 8;
    private static final int OVERLAY_ROWS = 4096;
    private static final int PAGE_ROWS = 1024;

    final Table<Entry> entries;

    /** Here a body's references are 1 if any entry has ever named it, or else 0. */
    final Table<BodyRow> bodies;

    final NavigableMap<Long, byte[]> items = new TreeMap<>();
    private final Survey survey;
    private final Disk scratch;
    private final IndexFile file;
    private final Table<Long> copies;
    private final List<Gap> gaps = new ArrayList<>();
    private long indexedId;
    private boolean fromIndex;
    private long steps;

    /** Gets one row at a time. */
    public interface Visitor<T> {
        void visit(T row) throws IOException;
    }

    private Census(Survey survey, Disk scratch) throws IOException {
        this.survey = survey;
        this.scratch = scratch;
        file = new IndexFile(scratch, MEMORY_MIB);
        entries = file.table("entries", Shelves.ENTRY);
        bodies = file.table("bodies", BodyRow.TYPE);
        copies = file.table("copies", new RowType<>((id, out) -> out.number(id), Decoder::number, id -> 24));
    }

    public static Census empty(Survey survey, Disk scratch) throws IOException {
        return new Census(survey, scratch);
    }

    /**
     * Starts from the store's index if all of it can be read. That knows every entry and item up to its checkpoint, and
     * has a checksum for each body, so a bad batch then costs only the bodies that are really bad.
     */
    public static Census fromIndex(Survey survey, Disk scratch, Survey.Gauge gauge) throws IOException {
        var census = new Census(survey, scratch);
        boolean loaded = false;
        try {
            loaded = survey.index == null || census.load(survey.index, gauge);
        } finally {
            if (!loaded) {
                census.close();
            }
        }
        return loaded ? census : new Census(survey, scratch);
    }

    /** Reads the journal. The observer hears of each change before it counts. */
    public void take(Survey.Listener observer, Survey.Gauge gauge) throws IOException {
        survey.scan(
                new Survey.Listener() {
                    @Override
                    public void batch(Segment segment, int offset, int payloadBytes) throws IOException {
                        observer.batch(segment, offset, payloadBytes);
                    }

                    @Override
                    public void change(Change change, Survey.Place place) throws IOException {
                        observer.change(change, place);
                        apply(change, place);
                    }

                    @Override
                    public void gap(Gap gap) {
                        gaps.add(gap);
                        observer.gap(gap);
                    }
                },
                gauge);
    }

    public List<Gap> gaps() {
        return List.copyOf(gaps);
    }

    /** Whether what happened in this gap is known all the same, so that only bodies can be lost in it. */
    public boolean bridges(Gap gap) {
        return !gap.losesRecords() || (fromIndex && survey.isIndexed(gap));
    }

    public boolean isFromIndex() {
        return fromIndex;
    }

    /** In the order of their ids. */
    public List<Change.AddItem> items() {
        return items.entrySet().stream()
                .map(item -> new Change.AddItem(item.getKey(), item.getValue()))
                .toList();
    }

    public @Nullable Entry find(long shelf, long key) {
        return entries.get(Key.of(shelf, key));
    }

    /** In the order of shelf and key. */
    public void forEachEntry(Visitor<Entry> visitor, Survey.Gauge gauge) throws IOException {
        long total = entries.size();
        long[] done = {0};
        forEach(entries, row -> {
            visitor.visit(row.getValue());
            gauge.show(++done[0], total);
        });
    }

    /** The ids of the bodies that no entry is known to have named, and that nobody abandoned. */
    public void forEachLooseBody(Visitor<Long> visitor) throws IOException {
        forEach(bodies, row -> {
            if (row.getValue().references() == 0) {
                visitor.visit(row.getKey().first());
            }
        });
    }

    /** Whether the body is in a sound batch, or in the index. */
    public boolean knowsBody(long id) {
        return bodies.get(Key.of(id)) != null;
    }

    /** Null if it is gone, or does not match its checksum. */
    public byte @Nullable [] readBody(long id) throws IOException {
        BodyRow body = bodies.get(Key.of(id));
        if (body == null) {
            return null;
        }
        byte[] bytes = new byte[body.length()];
        try {
            int length = survey.files.read(body.file(), body.offset(), bytes, 0, bytes.length);
            return length == bytes.length && Checksum.of(bytes, 0, length) == body.checksum() ? bytes : null;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    /** The id that {@link #noteCopy} was given for this body, or 0. */
    public long copyOf(long body) {
        return Objects.requireNonNullElse(copies.get(Key.of(body)), 0L);
    }

    public void noteCopy(long body, long copy) {
        copies.add(Key.of(body), copy);
        boundMemory();
    }

    @Override
    public void close() throws IOException {
        file.close();
        scratch.delete(IndexFile.NAME);
    }

    /** Returns false if the index is damaged. */
    private boolean load(Index index, Survey.Gauge gauge) {
        long total = index.shelves.rows() + index.bodies.rows();
        try {
            for (Rows<byte[]> rows = index.items.all(); rows.next(); ) {
                items.put(rows.key().first(), rows.value());
            }
            for (Rows<Entry> rows = index.shelves.all(); rows.next(); ) {
                entries.add(rows.key(), rows.value());
                gauge.show(boundMemory(), total);
            }
            for (Rows<BodyRow> rows : index.bodies.all()) {
                while (rows.next()) {
                    bodies.add(
                            rows.key(),
                            rows.value().withReferences(Math.min(1, rows.value().references())));
                    gauge.show(boundMemory(), total);
                }
            }
        } catch (RuntimeException | AssertionError e) { // H2 reads its own records unchecked.
            return false; // If it was the scratch file that failed, it will fail again.
        }
        indexedId = index.progress.lastId;
        fromIndex = true;
        return true;
    }

    /** Ids are never used again, so a removal that the index has seen already finds nothing. */
    private void apply(Change change, Survey.Place place) {
        boolean isNew = change.id() > indexedId;
        if (change instanceof Change.AddBody body) {
            locate(body, place, isNew);
        } else if (change instanceof Change.AddEntry added && isNew) {
            add(added.entry());
        } else if (change instanceof Change.AddItem item && isNew) {
            items.put(item.id(), item.bytes());
        } else if (change instanceof Change.RemoveEntry removed) {
            clear(Key.of(removed.shelf(), removed.key()), removed.id());
        } else if (change instanceof Change.RemoveItem) {
            items.remove(change.id());
        } else if (change instanceof Change.AbandonBody) {
            bodies.take(Key.of(change.id()));
        }
        boundMemory();
    }

    /** The index may still point to a file that has been compacted since. */
    private void locate(Change.AddBody body, Survey.Place place, boolean isNew) {
        Key key = Key.of(body.id());
        BodyRow known = bodies.get(key);
        int length = body.bytes().length;
        long inFile = place.segment().file();
        int offset = place.end() - length;
        if (known == null ? isNew : known.file() != inFile) {
            int checksum = Checksum.of(body.bytes(), 0, length);
            bodies.take(key);
            bodies.add(key, new BodyRow(inFile, offset, length, checksum, known == null ? 0 : known.references()));
        }
    }

    private void add(Entry entry) {
        Key key = Key.of(entry.shelf(), entry.key());
        if (clear(key, entry.id())) {
            entries.add(key, entry);
        }
        for (long id : entry.bodies()) {
            BodyRow body = bodies.take(Key.of(id));
            if (body != null) {
                bodies.add(Key.of(id), body.withReferences(1));
            }
        }
    }

    /** Empties a place unless its entry is newer than this id, and returns whether it is empty. */
    private boolean clear(Key key, long id) {
        Entry present = entries.get(key);
        if (present != null && present.id() <= id) {
            entries.take(key);
        }
        return present == null || present.id() <= id;
    }

    /** Page by page, because the visitor may cause a commit, which ends a cursor. */
    private static <V> void forEach(Table<V> table, Visitor<Map.Entry<Key, V>> visitor) throws IOException {
        Rows<V> rows = table.all();
        while (true) {
            List<Map.Entry<Key, V>> page = new ArrayList<>();
            while (page.size() < PAGE_ROWS && rows.next()) {
                page.add(Map.entry(rows.key(), rows.value()));
            }
            if (page.isEmpty()) {
                return;
            }
            for (Map.Entry<Key, V> row : page) {
                visitor.visit(row);
            }
            Key last = page.get(page.size() - 1).getKey();
            rows = table.from(new Key(last.first(), last.second(), 1));
        }
    }

    /** Returns how often it has been called. */
    private long boundMemory() {
        if (++steps % 64 == 0) {
            while (!file.trimOverlays(OVERLAY_ROWS)) {}
            if (file.needsCommit()) {
                file.commit();
            }
        }
        return steps;
    }
}
