package dev.lanner.cluster.replica;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Contents;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a store has come through the cluster's log. It is an item of the store, replaced in the record of each batch.
 *
 * @param id the item's, which is above that of every other fact
 * @param term with {@code index}, the log entry of the last batch
 * @param run the index of the entry that began the present engine's run, or 0 before the first
 * @param batches how many that engine has added
 * @param stagedFrom the lowest id of a body that a later batch may still name
 */
public record Bookmark(long id, long term, long index, long run, long batches, long stagedFrom) {
    /** The index of a store that has had no batch. */
    public static final long NO_INDEX = -1;

    static @Nullable Bookmark in(Contents contents) {
        for (Item.Saved saved : Item.Kind.BOOKMARK.in(contents)) {
            Decoder in = saved.fields();
            return new Bookmark(saved.id(), in.number(), in.int64(), in.number(), in.number(), in.number());
        }
        return null;
    }

    /** The changes that put this one in the place of another. */
    List<Change> replacing(@Nullable Bookmark before) {
        Encoder out = Item.Kind.BOOKMARK.begin(new Encoder(64));
        Change added = new Change.AddItem(
                id,
                out.number(term)
                        .int64(index)
                        .number(run)
                        .number(batches)
                        .number(stagedFrom)
                        .toBytes());
        return before == null ? List.of(added) : List.of(new Change.RemoveItem(before.id), added);
    }
}
