package dev.lanner.manager.store.live;

import dev.lanner.core.message.EncodedMessage;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.index.Shelves;
import dev.lanner.manager.store.index.TagIndex;
import dev.lanner.manager.store.index.Walk;
import dev.lanner.manager.store.journal.SegmentFiles;
import dev.lanner.manager.store.space.Cuts;
import dev.lanner.manager.store.space.Room;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.LongStream;

/** Answers queries from the index as it stands. */
final class Answers {
    private static final int SCAN_ENTRIES_MAX = 4096;
    private static final int SCAN_BYTES_MAX = 4 * 1024 * 1024;

    private static final int WAKING_BYTES_MAX = 1024 * 1024;

    /** Up to this depth, looking at every entry is cheaper than keeping a tag index. */
    private static final int SHALLOW_ENTRIES = 64;

    private final Shelves shelves;
    private final BodyReader bodies;
    private final Cuts cuts;
    private final Room room;

    /** A walk and the entry that it has reached. */
    private record Head(Entry entry, Walk rest) implements Comparable<Head> {
        @Override
        public int compareTo(Head other) {
            return Long.compare(entry.key(), other.entry.key());
        }
    }

    Answers(Index index, SegmentFiles files, Cuts cuts, Room room) {
        this.cuts = cuts;
        this.room = room;
        shelves = index.shelves;
        bodies = new BodyReader(index.bodies, files);
    }

    /** Starts the tag indexes that the query needs, and returns whether they are all built. On a low disk it does without. */
    boolean prepare(Query<?> query) {
        boolean ready = true;
        if (query instanceof Query.Scan scan && scan.tag() != null && !room.isLow()) {
            for (long shelf : scan.shelves()) {
                if (shelves.size(shelf) > SHALLOW_ENTRIES) {
                    ready &= shelves.tags()
                            .findOrStart(shelf, scan.tag().correlation())
                            .isBuilt();
                }
            }
        }
        return ready;
    }

    @SuppressWarnings("unchecked") // Each kind of query fixes R, which Java cannot see through instanceof.
    <R> R answer(Query<R> query) throws IOException {
        bodies.reset();
        Object any = query;
        if (any instanceof Query.Scan scan) {
            return (R) scan(scan);
        } else if (any instanceof Query.Entries entries) {
            return (R) between(entries.shelf(), entries.after(), Long.MAX_VALUE, entries.entriesMax());
        } else if (any instanceof Query.Runs runs) {
            return (R) runs(runs);
        } else if (any instanceof Query.KeysBefore keys) {
            return (R) keysBefore(keys);
        } else if (any instanceof Query.Find find) {
            return (R) find(find);
        } else if (any instanceof Query.Waking waking) {
            return (R) waking(waking);
        } else if (any instanceof Query.NextPiece next) {
            return (R) cuts.next(next);
        } else if (any instanceof Query.EndCut end) {
            return (R) Boolean.valueOf(cuts.end(end.cut()));
        }
        return (R) bodies.read(((Query.Body) any).id());
    }

    private Query.Page scan(Query.Scan scan) throws IOException {
        Queue<Head> heads = new PriorityQueue<>();
        for (long shelf : scan.shelves()) {
            if (shelves.size(shelf) > 0) {
                advance(walk(shelf, scan), heads);
            }
        }
        List<Query.Found> found = new ArrayList<>();
        long reached = scan.after();
        long foundBytes = 0;
        long readBytes = 0;
        for (int seen = 0; !heads.isEmpty(); seen++) {
            boolean pageFull = found.size() >= scan.entriesMax() || (!found.isEmpty() && foundBytes >= scan.bytesMax());
            boolean spent = seen >= SCAN_ENTRIES_MAX || readBytes >= SCAN_BYTES_MAX;
            // Two shelves may have the same key, and a page must not end between them.
            if ((pageFull || spent) && heads.element().entry().key() > reached) {
                return new Query.Page(found, reached);
            }
            Head head = heads.remove();
            Entry entry = head.entry();
            reached = entry.key();
            advance(head.rest(), heads);
            if (scan.tag() == null
                    || TagIndex.tagOf(entry, scan.tag().correlation())
                            == scan.tag().value()) {
                Query.Content content = firstPart(entry);
                byte[] bytes = content.bytes();
                int length = bytes == null ? 0 : bytes.length;
                readBytes += length;
                if (bytes == null || scan.filter() == null || scan.filter().test(entry, bytes)) {
                    found.add(new Query.Found(entry, content));
                    foundBytes += length;
                }
            }
        }
        return new Query.Page(found, Long.MAX_VALUE);
    }

    private Walk walk(long shelf, Query.Scan scan) {
        Query.Tag tag = scan.tag();
        if (tag != null) {
            TagIndex index = shelves.tags().find(shelf, tag.correlation());
            if (index != null && index.isBuilt()) {
                return index.after(tag.value(), scan.after());
            }
        }
        return shelves.after(shelf, scan.after());
    }

    private static void advance(Walk walk, Queue<Head> heads) {
        Entry entry = walk.next();
        if (entry != null) {
            heads.add(new Head(entry, walk));
        }
    }

    private Query.Content firstPart(Entry entry) throws IOException {
        return entry.bodies().length == 0 ? new Query.Content(new byte[0], null) : bodies.read(entry.bodies()[0]);
    }

    private List<Entry> between(long shelf, long after, long below, int entriesMax) {
        List<Entry> entries = new ArrayList<>();
        Walk walk = shelves.after(shelf, after);
        for (Entry entry = walk.next();
                entry != null && entry.key() < below && entries.size() < entriesMax;
                entry = walk.next()) {
            entries.add(entry);
        }
        return entries;
    }

    private List<Entry> runs(Query.Runs query) {
        List<Entry> entries = new ArrayList<>();
        for (long shelf : query.shelves()) {
            for (int i = 1; i < query.bounds().size() && shelves.size(shelf) > 0; i++) {
                entries.addAll(
                        between(shelf, query.bounds().get(i - 1), query.bounds().get(i), query.entriesMax()));
            }
        }
        return entries;
    }

    private List<Long> keysBefore(Query.KeysBefore query) {
        List<Long> keys = new ArrayList<>();
        for (long shelf : query.shelves()) {
            LongStream.iterate(
                            shelves.keyBefore(shelf, query.below()),
                            key -> key != 0,
                            key -> shelves.keyBefore(shelf, key))
                    .limit(query.keysMax())
                    .forEach(keys::add);
        }
        return keys.stream()
                .sorted(Comparator.reverseOrder())
                .limit(query.keysMax())
                .toList();
    }

    private List<Entry> find(Query.Find query) {
        List<Long> occupied = query.shelves().stream()
                .filter(shelf -> shelves.size(shelf) > 0)
                .toList();
        List<Entry> entries = new ArrayList<>();
        for (long key : query.keys()) {
            for (long shelf : occupied) {
                Entry entry = shelves.find(shelf, key);
                if (entry != null) {
                    entries.add(entry);
                }
            }
        }
        return entries;
    }

    private Query.Woken waking(Query.Waking query) throws IOException {
        List<Query.Found> found = new ArrayList<>();
        long readBytes = 0;
        long next = Long.MAX_VALUE;
        for (long shelf : query.shelves()) {
            Walk walk = shelves.byWakeTime(shelf);
            Entry entry = walk.next();
            while (entry != null
                    && entry.wakeAt() <= query.until()
                    && found.size() < query.entriesMax()
                    && readBytes < WAKING_BYTES_MAX) {
                found.add(new Query.Found(entry, firstPart(entry)));
                readBytes += Math.min(entry.bytes(), EncodedMessage.PART_BYTES_MAX);
                entry = walk.next();
            }
            if (entry != null) {
                next = Math.min(next, entry.wakeAt());
            }
        }
        return new Query.Woken(found, next);
    }
}
