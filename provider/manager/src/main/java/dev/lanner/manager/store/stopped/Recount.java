package dev.lanner.manager.store.stopped;

import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.index.BodyRow;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.index.Progress;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Segment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches a census that began empty, and compares the store's index with it on reaching the index's checkpoint. */
public final class Recount implements Survey.Listener {
    private final Survey survey;
    private final Census census;
    private final Survey.Gauge gauge;
    private boolean due;
    private boolean compared;
    private @Nullable String fault;
    private long batches;
    private long changes;

    public Recount(Survey survey, Census census, Survey.Gauge gauge) {
        this.gauge = gauge;
        this.survey = survey;
        this.census = census;
        due = !survey.catalog.isGuessed();
    }

    @Override
    public void batch(Segment segment, int offset, int payloadBytes) {
        batches++;
    }

    @Override
    public void change(Change change, Survey.Place place) {
        changes++;
        if (due && survey.index != null && !isIndexed(place, survey.index.progress)) {
            compare();
        }
    }

    /** Without those records the census is not what the index should show. */
    @Override
    public void gap(Gap gap) {
        due &= !gap.losesRecords();
    }

    /** Call it once the census is taken. Returns what is wrong with the index, or null. */
    public @Nullable String finish() {
        if (due) {
            compare();
        }
        return fault;
    }

    public boolean hasCompared() {
        return compared;
    }

    public long batches() {
        return batches;
    }

    public long changes() {
        return changes;
    }

    private static boolean isIndexed(Survey.Place place, Progress progress) {
        var batch = new Location(place.segment().number(), place.batchOffset());
        return batch.isBefore(progress.location)
                || (batch.equals(progress.location) && place.before() < progress.appliedBytes);
    }

    private void compare() {
        due = false;
        Index index = survey.index;
        try {
            if (index != null) {
                compared = true;
                compareEntries(index);
                compareItems(index);
                compareBodies(index);
            }
        } catch (RuntimeException | AssertionError e) { // H2 reads its own records unchecked.
            fault = String.valueOf(e.getMessage());
        }
    }

    private void compareEntries(Index index) {
        Map<Long, Contents.Shelf> counted = new HashMap<>();
        long waking = 0;
        long done = 0;
        Rows<Entry> indexed = index.shelves.all();
        for (Rows<Entry> rows = census.entries.all(); rows.next(); ) {
            gauge.show(done++, census.entries.size());
            Entry entry = rows.value();
            require(indexed.next() && indexed.value().id() == entry.id(), "its entries are not the journal's");
            for (long body : entry.bodies()) {
                require(index.bodies.find(body) != null || !census.knowsBody(body), "it lacks a body");
            }
            waking += entry.wakeAt() == 0 ? 0 : 1;
            counted.merge(
                    entry.shelf(),
                    new Contents.Shelf(1, entry.bytes(), entry.wakeAt() == 0 ? Long.MAX_VALUE : entry.wakeAt()),
                    (sum, one) -> new Contents.Shelf(
                            sum.entries() + 1, sum.bytes() + one.bytes(), Math.min(sum.wakeAt(), one.wakeAt())));
        }
        require(!indexed.next(), "it has entries that the journal does not");
        require(counted.equals(index.shelves.summarize()), "its counts are not those of a recount");
        require(waking == index.shelves.countWaking(), "its timers are not those of its entries");
    }

    private void compareItems(Index index) {
        List<Long> indexed = index.contents().items().stream().map(Change::id).toList();
        require(indexed.equals(List.copyOf(census.items.keySet())), "its settings are not the journal's");
    }

    /** Where a file was compacted after the checkpoint, the next opening corrects the body's place. */
    private void compareBodies(Index index) {
        for (Rows<BodyRow> rows : index.bodies.all()) {
            while (rows.next()) {
                BodyRow indexed = rows.value();
                BodyRow found = census.bodies.get(rows.key());
                require(
                        found == null
                                || (found.file() > index.progress.adoptedFile && found.file() != indexed.file())
                                || found.withReferences(indexed.references()).equals(indexed),
                        "it has a body in the wrong place");
            }
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
