package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.live.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class QueryTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final Driver driver = new Driver(disk);
    private final Store store = driver.store;

    @Test
    void scanMergesShelvesInKeyOrderAndPages() {
        for (long key = 1; key <= 9; key++) {
            driver.add(1 + key % 3, key, 100);
        }
        Query.Page first = driver.ask(new Query.Scan(List.of(1L, 2L), 1, null, null, 3, 1000));
        assertThat(keys(first)).containsExactly(3L, 4L, 6L);
        assertThat(first.found().get(0).head().bytes()).isEqualTo(Driver.body(3, 100));

        Query.Page rest = driver.ask(new Query.Scan(List.of(1L, 2L), first.reached(), null, null, 3, 1000));
        assertThat(keys(rest)).containsExactly(7L, 9L);
        assertThat(rest.reached()).isEqualTo(Long.MAX_VALUE);
        assertThat(keys(driver.ask(new Query.Scan(List.of(1L, 2L), 0, null, null, 9, 101))))
                .containsExactly(1L, 3L);
    }

    @Test
    void aPageNeverEndsBetweenEqualKeys() {
        driver.add(1, 5, 10);
        driver.add(2, 5, 10);
        driver.add(2, 6, 10);
        assertThat(keys(driver.ask(new Query.Scan(List.of(1L, 2L), 0, null, null, 1, 1000))))
                .containsExactly(5L, 5L);
    }

    @Test
    void aFilteredScanStopsShortAndStillReachesTheOnlyMatch() {
        fill(10_000);
        List<Long> found = new ArrayList<>();
        int pages = 0;
        long callsBefore = disk.calls();
        for (long after = 0; after != Long.MAX_VALUE; pages++) {
            var page = driver.ask(new Query.Scan(List.of(1L), after, null, (e, head) -> e.key() == 9999, 10, 1000));
            found.addAll(keys(page));
            after = page.reached();
        }
        assertThat(found).containsExactly(9999L);
        assertThat(pages).isGreaterThan(1);
        assertThat(disk.calls() - callsBefore)
                .as("neighbours are read together")
                .isLessThan(2000);
    }

    @Test
    void findAndWakingSeeOnlyWhatIsThere() {
        driver.add(1, 1, 10, 300, 0);
        driver.add(1, 2, 10, 100, 0);
        driver.remove(driver.add(1, 3, 10, 50, 0));
        driver.add(2, 4, 10, 200, 0);
        driver.add(2, 5, 10);

        assertThat(driver.ask(new Query.Find(List.of(1L, 2L), List.of(3L, 4L, 1L, 9L))))
                .extracting(Entry::key)
                .containsExactly(4L, 1L);
        Query.Woken due = driver.ask(new Query.Waking(List.of(1L, 2L), 200, 10));
        assertThat(due.found().stream().map(Query.Found::entry).toList())
                .extracting(Entry::key)
                .containsExactly(2L, 4L);
        assertThat(due.next()).isEqualTo(300);
        assertThat(driver.ask(new Query.Waking(List.of(1L, 2L), 200, 1)).next()).isEqualTo(200);
    }

    @Test
    void aQueryWaitsForTheFlushAndOnlyThenWakesTheStoreThread() {
        var driver = new Driver(new MemoryDisk(), StoreOptions.SMALL);
        Store store = driver.store;
        driver.settle();
        driver.add(1, 1, 10);
        driver.settle();
        int wakeUps = driver.wakeUps.get();
        driver.add(1, 2, 10);
        store.flush();
        driver.add(1, 3, 10);
        List<List<Entry>> answers = new ArrayList<>();
        driver.read(new Query.Entries(1, 0, 10), answers);
        store.write();
        while (store.work()) {}
        assertThat(answers).isEmpty();
        assertThat(driver.wakeUps).hasValue(wakeUps);

        assertThat(store.flush()).isEqualTo(3);
        assertThat(driver.wakeUps).hasValue(wakeUps + 1);
        store.work();
        assertThat(answers.get(0)).hasSize(3);
    }

    @Test
    void aTagIndexFollowsChangesMadeWhileItIsBuiltAndHoldsUpNoOtherQuery() {
        List<Entry> entries = fill(10_000);
        List<Query.Page> answers = new ArrayList<>();
        driver.read(byCorrelation(7), answers);
        store.work();
        store.work();
        driver.remove(entries.get(6));
        driver.remove(entries.get(9006));
        driver.add(1, 20_000, 10, 0, 7);
        driver.remove(entries.get(0));
        driver.add(1, 1, 10, 0, 7);
        assertThat(driver.ask(new Query.Entries(1, 0, 1))).hasSize(1);
        assertThat(answers).isEmpty();

        driver.settle();
        assertThat(keys(answers.get(0)))
                .containsExactly(1L, 1007L, 2007L, 3007L, 4007L, 5007L, 6007L, 7007L, 8007L, 20_000L);
        assertThat(keys(driver.ask(new Query.Scan(List.of(1L), 0, new Query.Tag(false, -9500), null, 9, 99))))
                .containsExactly(9500L);
    }

    @Test
    void aTagIndexIsNotBuiltInTheRoomThatReceivesNeed() {
        fill(40_000);
        driver.idle();
        try (var log = new StoreLog()) {
            disk.setCapacity(disk.usedBytes() + Driver.TINY.segmentBytes());
            driver.idle();
            long used = disk.usedBytes();
            List<Long> found = new ArrayList<>();
            for (long after = 0; after != Long.MAX_VALUE; ) {
                Query.Page page =
                        driver.ask(new Query.Scan(List.of(1L), after, new Query.Tag(true, 7), null, 99, 9999));
                found.addAll(keys(page));
                after = page.reached();
            }
            driver.idle();
            assertThat(found).hasSize(40).startsWith(7L, 1007L);
            assertThat(disk.usedBytes()).isLessThanOrEqualTo(used);
        }
    }

    @Test
    void aTagIndexLastsTenIdleMinutes() {
        fill(10_000);
        assertThat(slicesToAnswer(byCorrelation(7))).isGreaterThan(2);
        ticks(599);
        assertThat(slicesToAnswer(byCorrelation(7))).isOne();
        ticks(600);
        assertThat(slicesToAnswer(byCorrelation(7))).isGreaterThan(2);
    }

    @Test
    void aRemovalActsOnlyOnTheIdThatItNames() {
        Entry entry = driver.add(1, 1, 10);
        store.append(List.of(new Change.RemoveEntry(entry.id() + 100, 1, 1), new Change.RemoveItem(entry.id())));
        assertThat(driver.keys(1)).containsExactly(1L);
        driver.close();
        try (var reopened = new Driver(disk)) {
            assertThat(reopened.store.newId()).isGreaterThan(entry.id() + 100);
        }
    }

    @Test
    void aBodyLivesAsLongAsAnEntryNamesIt() {
        Entry first = driver.add(1, 1, 10);
        var body = new Query.Body(first.bodies()[0]);
        var moved = new Entry(store.newId(), 2, 1, first.bodies(), 10, 0, 0, 0, new byte[0]);
        var copy = new Entry(store.newId(), 3, 1, first.bodies(), 10, 0, 0, 0, new byte[0]);
        store.append(List.of(Driver.removal(first), new Change.AddEntry(moved), new Change.AddEntry(copy)));
        driver.remove(moved);
        assertThat(driver.ask(body).bytes()).isEqualTo(Driver.body(1, 10));
        driver.remove(copy);
        assertThat(driver.ask(body)).isEqualTo(new Query.Content(null, null));
    }

    @Test
    void anEmptyRecordHasAPositionAndAnEmptyBodyComesBack() {
        assertThat(store.append(List.of())).isOne();
        assertThat(driver.keys(1)).isEmpty();
        Entry entry = driver.add(1, 1, 0);
        store.flush();
        store.append(List.of());
        assertThat(store.flush()).isEqualTo(3);
        disk.powerCut();
        assertThat(new Driver(disk).ask(new Query.Body(entry.bodies()[0])).bytes())
                .isEmpty();
    }

    @Test
    void factsOutOfOrderAreRefused() {
        long early = store.newId();
        driver.add(1, 1, 10);
        assertThatThrownBy(() -> store.append(List.of(new Change.AddItem(early, new byte[1]))))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void anIdIsNotTakenTwice() {
        Entry entry = driver.add(1, 1, 10);

        assertThatThrownBy(() -> store.append(List.of(new Change.AddItem(entry.id(), new byte[1]))))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aQueryThatNeedsNoFlushAndATickEachWakeTheStoreThread() {
        driver.add(1, 1, 10);
        driver.settle();
        int wakeUps = driver.wakeUps.get();

        driver.read(new Query.Entries(1, 0, 10), new ArrayList<>());
        assertThat(driver.wakeUps).hasValue(wakeUps + 1);
        driver.settle();
        store.tick();
        assertThat(driver.wakeUps).hasValue(wakeUps + 2);
    }

    @Test
    void rangesOfKeysKeepToTheirShelvesBoundsAndLimits() {
        for (long key = 1; key <= 9; key++) {
            driver.add(1 + key % 3, key, 10);
        }

        assertThat(driver.ask(new Query.KeysBefore(List.of(2L, 3L), 7, 9))).containsExactly(5L, 4L, 2L, 1L);
        assertThat(driver.ask(new Query.KeysBefore(List.of(2L, 3L), 9, 3))).containsExactly(8L, 7L, 5L);
        assertThat(driver.ask(new Query.Entries(1, 0, 2)))
                .extracting(Entry::key)
                .containsExactly(3L, 6L);
        assertThat(driver.ask(new Query.Runs(List.of(1L), List.of(0L, 6L), 9)))
                .extracting(Entry::key)
                .containsExactly(3L);
    }

    @Test
    void aScanGivesEachEntryItsOwnBodyWhateverLiesBetweenThem() {
        for (long key = 1; key <= 60; key++) {
            driver.add(key % 4 == 0 ? 2 : 1, key % 7 == 0 ? 1_000 - key : key, 10);
            store.append(List.of(new Change.AddBody(store.newId(), new byte[1]))); // No entry names it.
        }

        assertThat(driver.ask(new Query.Scan(List.of(1L), 0, null, null, 99, 9_999))
                        .found())
                .hasSize(45)
                .allSatisfy(found -> assertThat(found.head().bytes())
                        .isEqualTo(Driver.body(found.entry().key(), 10)));
    }

    @Test
    void theIndexOfIdsHasTheEntriesWithoutACorrelationId() {
        LongStream.rangeClosed(1, 100).forEach(key -> driver.add(1, key, 10));

        assertThat(keys(driver.ask(new Query.Scan(List.of(1L), 0, new Query.Tag(false, -70), null, 9, 99))))
                .containsExactly(70L);
    }

    @Test
    void anEntryThatIsReplacedJustWhereATagIndexHasGotToIsFound() {
        List<Entry> entries = fill(3_000);
        List<Query.Page> answers = new ArrayList<>();
        driver.read(byCorrelation(-1), answers);
        store.work();

        // The index is built in steps of 256 rows.
        List<Long> replaced =
                LongStream.rangeClosed(1, 11).map(step -> 256 * step).boxed().toList();
        for (long key : replaced) {
            driver.remove(entries.get((int) key - 1));
            driver.add(1, key, 10, 0, -1);
        }
        assertThat(answers).isEmpty();
        driver.settle();

        assertThat(keys(answers.get(0))).isEqualTo(replaced);
    }

    @Test
    void aQueryThatWaitsForATagIndexScansOnceTheDiskRunsLow() {
        fill(3_000);
        List<Query.Page> answers = new ArrayList<>();
        driver.read(byCorrelation(7), answers);
        store.work();
        assertThat(answers).isEmpty();

        try (var log = new StoreLog()) {
            disk.setCapacity(disk.usedBytes() + Driver.TINY.segmentBytes());
            store.tick();
            driver.settle();
        }

        assertThat(keys(answers.get(0))).containsExactly(7L, 1007L, 2007L);
    }

    private List<Entry> fill(int count) {
        List<Entry> entries = new ArrayList<>();
        for (long key = 1; key <= count; key++) {
            entries.add(driver.add(1, key, 10, 0, key % 1000));
        }
        driver.settle();
        return entries;
    }

    private void ticks(int count) {
        for (int i = 0; i < count; i++) {
            store.tick();
        }
        driver.settle();
    }

    private int slicesToAnswer(Query.Scan scan) {
        List<Query.Page> answers = new ArrayList<>();
        driver.read(scan, answers);
        int slices = 0;
        for (; answers.isEmpty(); slices++) {
            store.work();
        }
        assertThat(answers.get(0).found()).hasSize(10);
        return slices;
    }

    private static Query.Scan byCorrelation(long tag) {
        return new Query.Scan(List.of(1L), 0, new Query.Tag(true, tag), null, 100, 10_000);
    }

    private static List<Long> keys(Query.Page page) {
        return page.found().stream().map(found -> found.entry().key()).toList();
    }
}
