package dev.lanner.manager.store.index;

import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.h2.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The index of bodies, which counts the entries that name each. A body that is not known is ignored. */
public final class Bodies {
    private final Table<BodyRow> named;
    private final Table<BodyRow> unnamed;
    private final Usages usages;
    private final List<Key> released = new ArrayList<>();

    Bodies(IndexFile file, Usages usages) {
        named = file.table("bodies", BodyRow.TYPE);
        unnamed = file.table("unnamedBodies", BodyRow.TYPE);
        this.usages = usages;
    }

    void add(long id, BodyRow body) {
        unnamed.add(Key.of(id), body);
    }

    @Nullable
    public BodyRow find(long id) {
        BodyRow body = named.get(Key.of(id));
        return body != null ? body : unnamed.get(Key.of(id));
    }

    /** The bodies that entries name, from this id on. */
    public Rows<BodyRow> namedFrom(long id) {
        return named.from(Key.of(id));
    }

    public List<Rows<BodyRow>> all() {
        return List.of(named.all(), unnamed.all());
    }

    public long rows() {
        return named.size() + unnamed.size();
    }

    void retain(long id) {
        Key key = Key.of(id);
        BodyRow body = take(key);
        if (body != null) {
            named.add(key, body.withReferences(body.references() + 1));
        }
    }

    /** The body outlives its last entry until {@link #settle}, since the same record may name it again. */
    void release(long id) {
        Key key = Key.of(id);
        BodyRow body = named.take(key);
        if (body != null) {
            put(key, body.withReferences(body.references() - 1));
            if (body.references() == 1) {
                released.add(key);
            }
        }
    }

    /** Ends a batch. Bodies that are not freed here stay until {@link #freeOneUnnamed}. */
    void settle(boolean free) {
        if (free) {
            released.forEach(this::freeIfUnnamed);
        }
        released.clear();
    }

    void abandon(long id) {
        freeIfUnnamed(Key.of(id));
    }

    boolean freeOneUnnamed(long below) {
        Rows<BodyRow> rows = unnamed.all();
        boolean found = rows.next() && rows.key().first() < below;
        if (found) {
            freeIfUnnamed(rows.key());
        }
        return found;
    }

    /** Points to a copy, keeping the checksum that was taken of the original. */
    public void relocate(long id, BodyRow copy) {
        Key key = Key.of(id);
        BodyRow body = take(key);
        if (body != null) {
            put(key, new BodyRow(copy.file(), copy.offset(), body.length(), body.checksum(), body.references()));
        }
    }

    private @Nullable BodyRow take(Key key) {
        BodyRow body = unnamed.take(key);
        return body != null ? body : named.take(key);
    }

    private void put(Key key, BodyRow body) {
        (body.references() == 0 ? unnamed : named).add(key, body);
    }

    private void freeIfUnnamed(Key key) {
        BodyRow body = unnamed.take(key);
        if (body != null) {
            usages.died(key.first(), ChangeCodec.size(key.first(), body.length()));
        }
    }
}
