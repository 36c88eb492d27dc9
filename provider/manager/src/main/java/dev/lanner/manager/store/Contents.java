package dev.lanner.manager.store;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What a store held when it was opened.
 *
 * @param identity chosen when the store was created
 * @param items in the order of their ids
 * @param shelves every shelf that has entries
 */
public record Contents(UUID identity, List<Change.AddItem> items, Map<Long, Shelf> shelves) {
    /**
     * One shelf's totals.
     *
     * @param wakeAt the earliest of its entries' wake times, or {@link Long#MAX_VALUE}
     */
    public record Shelf(long entries, long bytes, long wakeAt) {}
}
