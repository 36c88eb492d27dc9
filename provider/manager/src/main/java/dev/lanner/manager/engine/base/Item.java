package dev.lanner.manager.engine.base;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Contents;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A small piece of state that is kept on disk. However often it changes, a record holds only its last value. */
public final class Item {
    private final Recorder recorder;
    private final Kind kind;
    private final Consumer<Encoder> writer;
    private long id;
    private boolean changed;
    private boolean deleted;

    public Item(Recorder recorder, Kind kind, Consumer<Encoder> writer) {
        this.recorder = recorder;
        this.kind = kind;
        this.writer = writer;
    }

    /** Makes this item the successor of one that was found at start-up. */
    public void succeed(Saved saved) {
        id = saved.id();
    }

    public void save() {
        if (!changed && !deleted) {
            changed = true;
            recorder.itemChanged(this);
        }
    }

    public void delete() {
        if (id != 0) {
            save();
        }
        deleted = true;
    }

    void record(Encoder scratch) {
        changed = false;
        if (id != 0) {
            recorder.add(new Change.RemoveItem(id));
            id = 0;
        }
        if (!deleted) {
            scratch.clear();
            writer.accept(kind.begin(scratch));
            id = recorder.newId();
            recorder.add(new Change.AddItem(id, scratch.toBytes()));
        }
    }

    /** What follows the kind in a stored item. */
    public static Decoder fieldsOf(byte[] item) {
        return new Decoder(item, 1, item.length);
    }

    /** An item as it was found at start-up. */
    public record Saved(long id, Decoder fields) {}

    /** The first byte of an item on disk. */
    public enum Kind {
        TIME(1),
        COUNTERS(2),
        QUEUE(3),
        DELIVERY_MARKS(4),
        SWEEP(5),
        SESSION(6),
        BRANCH(7),
        MACHINE(8),
        ACCOUNT(9),
        GRANT(10),
        MEMBER(11),
        IDENTITY(12),
        PEER(13),
        LEDGER(14),
        STREAM(15),
        ROUTE(16),
        LISTING(17),
        MEMO(18),
        /** In a backup or a salvaged store, until its first start. */
        RESTORE(19),
        /** In the store of a cluster's member. The engine leaves it alone. */
        BOOKMARK(20);

        private final int code;

        Kind(int code) {
            this.code = code;
        }

        public static @Nullable Kind of(int code) {
            return Arrays.stream(values())
                    .filter(kind -> kind.code == code)
                    .findFirst()
                    .orElse(null);
        }

        /** Starts an item of this kind. Its fields follow. */
        public Encoder begin(Encoder out) {
            return out.int8(code);
        }

        public List<Saved> in(Contents contents) {
            return contents.items().stream()
                    .filter(item -> item.bytes()[0] == code)
                    .map(item -> new Saved(item.id(), fieldsOf(item.bytes())))
                    .toList();
        }
    }
}
