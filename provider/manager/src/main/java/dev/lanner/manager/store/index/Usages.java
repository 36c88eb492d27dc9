package dev.lanner.manager.store.index;

import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.h2.Table;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Segment;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Accounts for what each segment holds, and so for what reclaiming it would have to keep. */
public final class Usages {
    private final Catalog catalog;
    private final Table<byte[]> table;
    private final NavigableMap<Long, Usage> bySegment = new TreeMap<>();
    private final NavigableMap<Long, Usage> byFirstId = new TreeMap<>();
    private final Set<Usage> changed = new HashSet<>();

    /** Removals come in runs, so most look-ups end here. */
    private Usage lastHolder = new Usage(0);

    Usages(IndexFile file, Catalog catalog) {
        this.catalog = catalog;
        table = file.table("segments", Index.BYTES);
        for (Rows<byte[]> rows = table.all(); rows.next(); ) {
            register(Usage.decode(rows.key().first(), rows.value()));
        }
    }

    /** The caller may change the result until the next {@link #save}. */
    public Usage edit(long segment) {
        Usage usage = bySegment.computeIfAbsent(segment, Usage::new);
        changed.add(usage);
        return usage;
    }

    void added(Usage usage, long id, int bytes) {
        if (usage.firstId == 0) {
            usage.firstId = id;
            register(usage);
        }
        usage.lastId = id;
        usage.liveBytes += bytes;
    }

    void died(long id, int bytes) {
        Usage holder = holderOf(id);
        if (holder != null) {
            holder.liveBytes -= bytes;
            changed.add(holder);
        }
    }

    /** Notes that a segment holds a removal of this id. */
    public void removedBy(Usage usage, long id, long removalBytes) {
        Usage holder = holderOf(id);
        if (holder != null && holder.segment != usage.segment) {
            usage.removalBytes.merge(holder.segment, removalBytes, Long::sum);
        }
    }

    /** The segment that may still hold the target of a removal at this location, or null if it is surely gone. */
    @Nullable
    public Segment targetOf(long id, Location removal) {
        Usage holder = holderOf(id);
        return holder == null ? null : stillHolding(holder.segment, removal);
    }

    public long liveBytes(Segment segment) {
        return of(segment).liveBytes;
    }

    public long fileBytes(Segment segment) {
        return Math.max(segment.bytes(), of(segment).writtenBytes);
    }

    /** At most this many of a segment's bytes are still needed, once the segments numbered in {@code gone} are gone. */
    public long neededBytes(Segment segment, Set<Long> gone) {
        Usage usage = of(segment);
        var end = new Location(segment.number(), Integer.MAX_VALUE);
        long bytes = usage.liveBytes;
        for (Map.Entry<Long, Long> removals : usage.removalBytes.entrySet()) {
            Segment target = stillHolding(removals.getKey(), end);
            if (target != null && !gone.contains(target.number())) {
                bytes += removals.getValue();
            }
        }
        return bytes;
    }

    /** Joins the accounts of the segments that this one replaces. Its removals are left to be counted again. */
    public void merge(Segment compacted) {
        var merged = new Usage(compacted.number());
        for (Usage part : List.copyOf(bySegment
                .subMap(compacted.firstNumber(), true, compacted.number(), true)
                .values())) {
            merged.firstId = merged.firstId == 0 ? part.firstId : merged.firstId;
            merged.lastId = Math.max(merged.lastId, part.lastId);
            merged.liveBytes += part.liveBytes;
            forget(part);
        }
        register(merged);
        changed.add(merged);
    }

    /** Closes the accounts of dropped segments. */
    public void forgetDropped() {
        for (Usage usage : List.copyOf(bySegment.values())) {
            if (catalog.covering(usage.segment) == null) {
                forget(usage);
            }
        }
    }

    void save() {
        for (Usage usage : changed) {
            usage.removalBytes.keySet().removeIf(target -> catalog.covering(target) == null);
            table.put(Key.of(usage.segment), usage.encode());
        }
        changed.clear();
    }

    private @Nullable Segment stillHolding(long number, Location removal) {
        Segment segment = catalog.covering(number);
        return segment == null || removal.isBefore(segment.compactedAt()) ? null : segment;
    }

    private Usage of(Segment segment) {
        Usage usage = bySegment.get(segment.number());
        return usage != null ? usage : new Usage(segment.number());
    }

    private @Nullable Usage holderOf(long id) {
        if (id < lastHolder.firstId || id > lastHolder.lastId) {
            Map.Entry<Long, Usage> floor = byFirstId.floorEntry(id);
            if (floor == null || id > floor.getValue().lastId) {
                return null;
            }
            lastHolder = floor.getValue();
        }
        return lastHolder;
    }

    private void register(Usage usage) {
        bySegment.put(usage.segment, usage);
        if (usage.firstId != 0) {
            byFirstId.put(usage.firstId, usage);
        }
    }

    private void forget(Usage usage) {
        bySegment.remove(usage.segment);
        byFirstId.remove(usage.firstId);
        changed.remove(usage);
        table.take(Key.of(usage.segment));
        lastHolder = new Usage(0);
    }
}
