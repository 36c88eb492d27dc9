package dev.lanner.manager.store;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.LannerException;
import java.util.List;

/** The bytes of a {@link Change}: its kind, its id, and its other fields in order. */
public final class ChangeCodec {
    public static final int ADD_BODY = 1;
    public static final int ABANDON_BODY = 2;
    public static final int ADD_ENTRY = 3;
    public static final int REMOVE_ENTRY = 4;
    public static final int ADD_ITEM = 5;
    public static final int REMOVE_ITEM = 6;

    private ChangeCodec() {}

    public static void encode(List<Change> changes, Encoder out) {
        for (Change change : changes) {
            if (change instanceof Change.AddBody body) {
                out.int8(ADD_BODY).number(body.id()).bytes(body.bytes());
            } else if (change instanceof Change.AddEntry added) {
                encodeEntry(added.entry(), out.int8(ADD_ENTRY));
            } else if (change instanceof Change.RemoveEntry removed) {
                out.int8(REMOVE_ENTRY)
                        .number(removed.id())
                        .number(removed.shelf())
                        .number(removed.key());
            } else if (change instanceof Change.AddItem item) {
                out.int8(ADD_ITEM).number(item.id()).bytes(item.bytes());
            } else if (change instanceof Change.RemoveItem removed) {
                out.int8(REMOVE_ITEM).number(removed.id());
            } else {
                out.int8(ABANDON_BODY).number(((Change.AbandonBody) change).id());
            }
        }
    }

    public static Change decode(Decoder in) {
        int kind = in.int8();
        return switch (kind) {
            case ADD_BODY -> new Change.AddBody(in.number(), in.bytes());
            case ABANDON_BODY -> new Change.AbandonBody(in.number());
            case ADD_ENTRY -> new Change.AddEntry(decodeEntry(in));
            case REMOVE_ENTRY -> new Change.RemoveEntry(in.number(), in.number(), in.number());
            case ADD_ITEM -> new Change.AddItem(in.number(), in.bytes());
            case REMOVE_ITEM -> new Change.RemoveItem(in.number());
            default -> throw unknown(kind);
        };
    }

    public static LannerException unknown(int kind) {
        return Decoder.malformed("the journal holds a change of the unknown kind " + kind);
    }

    public static void encodeEntry(Entry entry, Encoder out) {
        out.number(entry.id()).number(entry.shelf()).number(entry.key()).number(entry.bodies().length);
        for (long body : entry.bodies()) {
            out.number(entry.id() - body);
        }
        out.number(entry.bytes()).number(entry.wakeAt()).int64(entry.idTag()).number(entry.correlationTag());
        out.bytes(entry.state());
    }

    public static Entry decodeEntry(Decoder in) {
        long id = in.number();
        long shelf = in.number();
        long key = in.number();
        long[] bodies = new long[in.size()];
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = id - in.number();
        }
        return new Entry(id, shelf, key, bodies, in.count(), in.number(), in.int64(), in.number(), in.bytes());
    }

    /** Refuses facts whose ids do not rise: reclaim finds a fact's segment by its id, and would lose data. */
    public static long lastFactId(List<Change> changes, long before) {
        long last = before;
        for (Change change : changes) {
            long id;
            if (change instanceof Change.AddBody body) {
                id = body.id();
            } else if (change instanceof Change.AddEntry added) {
                id = added.entry().id();
            } else if (change instanceof Change.AddItem item) {
                id = item.id();
            } else {
                continue;
            }
            if (id <= last) {
                throw new IllegalArgumentException("Fact " + id + " may not follow fact " + last);
            }
            last = id;
        }
        return last;
    }

    public static int size(List<Change> changes) {
        int size = 0;
        for (Change change : changes) {
            if (change instanceof Change.AddBody body) {
                size += size(body.id(), body.bytes().length);
            } else if (change instanceof Change.AddEntry added) {
                size += size(added.entry());
            } else if (change instanceof Change.RemoveEntry removed) {
                size += 1 + width(removed.id()) + width(removed.shelf()) + width(removed.key());
            } else if (change instanceof Change.AddItem item) {
                size += size(item.id(), item.bytes().length);
            } else if (change instanceof Change.RemoveItem removed) {
                size += 1 + width(removed.id());
            } else {
                size += 1 + width(((Change.AbandonBody) change).id());
            }
        }
        return size;
    }

    /** Of the change that adds a body or an item. */
    public static int size(long id, int length) {
        return 1 + width(id) + width(length) + length;
    }

    /** Of the change that adds this entry. */
    public static int size(Entry entry) {
        int size = size(entry.id(), entry.state().length) + width(entry.shelf()) + width(entry.key());
        size += width(entry.bodies().length);
        for (long body : entry.bodies()) {
            size += width(entry.id() - body);
        }
        return size + width(entry.bytes()) + width(entry.wakeAt()) + Long.BYTES + width(entry.correlationTag());
    }

    private static int width(long number) {
        return (Long.SIZE - Long.numberOfLeadingZeros(number | 1) + 6) / 7;
    }
}
