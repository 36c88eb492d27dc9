package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpaceTest {
    private static final int SEGMENT = Driver.TINY.segmentBytes();

    /** The 128 segments that are kept open for reading, and a few files that are being written. */
    private static final int OPEN_FILES_MAX = 132;

    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final StoreLog log = new StoreLog();
    private Driver driver = new Driver(disk);
    private long lastKey;
    private long sessionItem;

    @AfterEach
    void restoreLog() {
        log.close();
    }

    @Test
    void aFewOldMessagesDoNotPinTheTrafficAroundThem() throws IOException {
        List<Long> kept = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            Entry entry = send(500);
            if (i % 100 == 0) {
                kept.add(entry.key());
            } else {
                driver.remove(entry);
            }
            if (i % 20 == 0) {
                driver.settle();
                assertThat(disk.usedBytes()).isLessThan(12L * SEGMENT);
            }
        }
        assertThat(disk.names()).hasSizeLessThan(25);
        driver.close();
        disk.delete(IndexFile.NAME);
        assertThat(new Driver(disk).keys(1)).isEqualTo(kept);
    }

    @Test
    void drainingABacklogCopiesNextToNothingAndLeavesAnEmptyFolder() {
        driver.store.append(List.of(new Change.AddItem(driver.store.newId(), new byte[50])));
        List<Entry> backlog = sendAll(20_000, 300);
        assertThat(disk.bytesOf(IndexFile.NAME).length).isGreaterThan(8 * SEGMENT);
        assertThat(disk.names()).hasSizeGreaterThan(OPEN_FILES_MAX);
        assertThat(disk.openFiles()).isLessThan(OPEN_FILES_MAX);
        Set<String> seen = new HashSet<>(disk.names());
        long copiedBytes = 0;
        for (Entry entry : backlog) {
            driver.remove(entry);
            if (entry.key() % 100 == 0) {
                driver.settle();
                for (String name : disk.names()) {
                    int size = seen.add(name) ? disk.bytesOf(name).length : 0;
                    copiedBytes += size == SEGMENT ? 0 : size; // A file of the full size is a spare.
                }
            }
        }
        assertThat(copiedBytes).isBetween(50L, 4096L);
        driver.idle();
        assertThat(disk.usedBytes()).isLessThan(5L * SEGMENT);
    }

    @Test
    @Tag("slow")
    void aDrainedFolderOfTheRealSizesShrinksTo64MiBAlthoughItHadTagIndexes(@TempDir Path path) throws IOException {
        var folder = new FileDisk(path);
        try (var real = new Driver(folder, StoreOptions.DEFAULT)) {
            driver = real;
            driver.store.append(List.of(new Change.AddItem(driver.store.newId(), new byte[50])));
            var random = new Random(1);
            List<Entry> backlog = new ArrayList<>();
            for (long key = 1; key <= 300_000; key++) {
                backlog.add(driver.add(1, key, 256, 0, random.nextLong()));
                settleEvery(5000, key);
            }
            Entry wanted = backlog.get(200_000);
            assertThat(lookUp(new Query.Tag(true, wanted.correlationTag()))).hasSize(1);
            assertThat(lookUp(new Query.Tag(false, wanted.idTag()))).hasSize(1);
            assertThat(folder.size(IndexFile.NAME)).isGreaterThan(16 << 20);

            for (Entry entry : backlog) {
                driver.remove(entry);
                settleEvery(5000, entry.key());
            }
            driver.idle();
            long bytes = 0;
            for (String name : folder.list()) {
                bytes += folder.size(name);
            }
            assertThat(bytes).isLessThanOrEqualTo(64 << 20);
        }
    }

    @Test
    @Tag("slow")
    void expiredTagIndexesDoNotPileUpInAStoreThatIsNeverIdle() {
        sendAll(10_000, 10);
        List<Integer> indexBytes = new ArrayList<>();
        for (int round = 0; round < 30; round++) {
            assertThat(lookUp(new Query.Tag(false, -7))).hasSize(1);
            for (int second = 1; second <= 600; second++) {
                driver.store.append(List.of(new Change.RemoveItem(0)));
                driver.store.tick();
                settleEvery(5, second);
            }
            indexBytes.add(disk.bytesOf(IndexFile.NAME).length);
        }
        assertThat(Collections.min(indexBytes.subList(25, 30))).isLessThan(Collections.max(indexBytes.subList(0, 5)));
    }

    @Test
    @Tag("slow")
    void aCompactedFileIsNotWrittenAgainWhileBodiesAreStillReadFromIt() throws IOException {
        var fresh = new SimulatedDisk(2);
        driver = new Driver(fresh, new StoreOptions(1 << 20, 1));
        driver.settle();
        List<Entry> entries = new ArrayList<>();
        for (long key = 1; key <= 120_000; key++) {
            entries.add(driver.add(1, key, 10));
            settleEvery(1000, key);
        }
        entries.stream().filter(entry -> entry.key() % 3 != 0).forEach(driver::remove);
        driver.store.flush();
        for (int second = 0; Catalog.open(fresh).segments().stream().noneMatch(Segment::isCompacted); ) {
            if (!driver.store.work()) {
                assertThat(++second).isLessThan(5);
                driver.store.tick();
            }
        }

        for (long key = 1; key <= 4; key++) { // Fills every spare.
            driver.add(2, key, 1_000_000);
        }
        driver.store.flush();
        List<Query.Page> pages = new ArrayList<>();
        for (long after = 0; after < 120_000; after += 12_000) {
            driver.store.read(new Query.Scan(List.of(1L), after, null, null, 4000, 1 << 20), 0, pages::add);
        }
        driver.settle();
        assertThat(pages.stream().flatMap(page -> page.found().stream()))
                .hasSize(40_000)
                .filteredOn(found -> found.head().bytes() == null)
                .extracting(found -> found.head().damage())
                .isEmpty();
    }

    @Test
    void anIdleStoreWritesNothing() {
        List<Entry> entries = sendAll(5000, 300);
        entries.stream().filter(entry -> entry.key() % 7 != 0).forEach(driver::remove);
        driver.idle();
        long written = disk.bytesWritten();
        long flushes = disk.flushes();
        driver.idle();
        assertThat(disk.bytesWritten()).isEqualTo(written);
        assertThat(disk.flushes()).isEqualTo(flushes);
    }

    @Test
    void aFlushIsOneWriteAndOneSyncHoweverManyRecordsItHas() {
        sendAll(1, 10);
        sendAll(1, 10);
        long calls = disk.calls();
        for (int i = 0; i < 20; i++) {
            send(100);
        }
        driver.store.flush();
        driver.store.flush();
        assertThat(disk.calls() - calls).isEqualTo(2);
    }

    @Test
    void sendersAreHeldBackUntilWhatIsInMemoryIsWritten() {
        while (!driver.store.isBehind()) {
            send(1000);
        }
        assertThat(lastKey).isBetween(10L, 64L);
        driver.store.flush();
        assertThat(driver.store.isBehind()).isFalse();
    }

    @Test
    void sendersAreHeldBackUntilTheIndexCatchesUp() {
        while (!driver.store.isBehind()) {
            send(8000);
            driver.store.flush();
        }
        assertThat(lastKey).isBetween(10L, 17L);
        assertThat(driver.wakeUps).hasValue(1);
        driver.settle();
        assertThat(driver.store.isBehind()).isFalse();
    }

    @Test
    void aBusyJournalReusesItsFilesAndGivesThemBackOnceItSlowsDown() {
        Set<String> seen = new HashSet<>();
        for (int burst = 0; burst < 30; burst++) {
            passFourSegments();
            driver.store.tick();
            if (burst == 4) {
                seen.addAll(disk.names());
            }
        }
        assertThat(seen).containsAll(disk.names());
        assertThat(disk.names().stream().filter(Segment::isFileName)).hasSizeBetween(4, 8);

        for (int second = 0; second < 3; second++) {
            driver.remove(send(10));
            driver.store.tick();
            driver.settle();
        }
        assertThat(disk.names().stream().filter(Segment::isFileName)).hasSizeLessThanOrEqualTo(3);
    }

    @ParameterizedTest
    @MethodSource("placesInFourSegments")
    void aBusyJournalOutlastsAnotherProgramFillingTheDisk(int sends) {
        List<Long> kept = becomeBusyAndSend(sends);

        disk.setCapacity(disk.usedBytes());
        driver.store.tick();
        driver.idle();

        assertThat(driver.keys(1)).isEqualTo(kept);
    }

    @ParameterizedTest
    @MethodSource("placesInFourSegments")
    void aPowerCutOfABusyJournalLosesNothingAndLeavesNoFileBehind(int sends) throws IOException {
        List<Long> kept = becomeBusyAndSend(sends);

        disk.powerCut();
        driver = new Driver(disk);

        assertThat(disk.names().stream().filter(Segment::isFileName))
                .hasSameSizeAs(Catalog.asListed(disk).segments());
        driver.close();
        disk.delete(IndexFile.NAME);
        assertThat(new Driver(disk).keys(1)).isEqualTo(kept);
    }

    static IntStream placesInFourSegments() {
        return IntStream.range(0, 16);
    }

    @Test
    void manySmallChangesHoldSendersBackToo() {
        driver = new Driver(new SimulatedDisk(2), StoreOptions.DEFAULT);
        driver.store.append(Collections.nCopies(24 * 1024, new Change.RemoveItem(1)));
        assertThat(driver.store.isBehind()).isFalse();
        driver.store.append(List.of(new Change.RemoveItem(1)));
        assertThat(driver.store.isBehind()).isTrue();
        driver.store.flush();
        assertThat(driver.wakeUps).hasValue(1);
        driver.store.work();
        assertThat(driver.store.isBehind()).isFalse();
    }

    @Test
    @Tag("slow")
    void openingAfterACrashDoesNotReadTheBacklog() {
        sendAll(50_000, 100);
        disk.powerCut();
        long read = disk.bytesRead();
        driver = new Driver(disk);
        assertThat(driver.store.contents().shelves().get(1L).entries()).isEqualTo(50_000);
        assertThat(disk.bytesRead() - read).isLessThan(disk.usedBytes() / 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Tag("slow")
    void aFullDiskDrainsOneMessageAtATimeAndThenTakesSendsAgain(boolean inRandomOrder) {
        disk.setCapacity(14 << 20);
        driver.store.tick();
        List<Entry> backlog = new ArrayList<>();
        while (!driver.store.isFull()) {
            backlog.addAll(sendAll(10, 500));
        }
        assertThat(backlog).hasSizeGreaterThan(2000);
        assertThat(log.lines).singleElement().asString().contains("running low");
        assertThat(driver.store.describeRoom()).contains("10 MiB");

        if (inRandomOrder) {
            Collections.shuffle(backlog, new Random(1));
        }
        long written = disk.bytesWritten();
        receiveSingly(backlog);
        assertThat((disk.bytesWritten() - written) / backlog.size()).isLessThan(32 * 1024);
        assertThat(driver.store.isFull()).isFalse();
    }

    @Test
    void aWriterThatOutrunsTheTicksIsStoppedInTime() {
        disk.setCapacity(14 << 20);
        driver.store.tick();
        while (!driver.store.isFull()) {
            send(1000);
            driver.store.flush();
        }
        assertThat(disk.usedBytes()).isBetween(3L << 20, 4L << 20);
    }

    @Test
    void aDiskFilledByAnotherProgramStillOpensAndDrains() {
        driver.close();
        var options = new StoreOptions(1 << 20, 1);
        var fresh = new SimulatedDisk(2);
        driver = new Driver(fresh, options);
        List<Entry> backlog = sendAll(2000, 2000);
        driver.idle();
        fresh.powerCut();
        fresh.setCapacity(fresh.usedBytes());

        driver = new Driver(fresh, options);
        assertThat(driver.store.isFull()).isTrue();
        receiveSingly(backlog);
        assertThat(driver.keys(1)).isEmpty();
    }

    @Test
    void theBallastIsKeptUntilTheOtherProgramHasStoppedWriting() {
        driver.close();
        var fresh = new SimulatedDisk(2);
        driver = new Driver(fresh, new StoreOptions(1 << 20, 1));
        driver.idle();
        for (int free = 300_000; free >= 0; free -= 100_000) {
            fresh.setCapacity(fresh.usedBytes() + free);
            driver.store.tick();
            assertThat(fresh.names()).contains("lanner-ballast");
        }
        driver.store.tick();
        assertThat(fresh.names()).doesNotContain("lanner-ballast");
    }

    @Test
    void withNotOneByteLeftTheChoresWaitAndReceivesGoOn() throws IOException {
        driver.close();
        var fresh = new SimulatedDisk(2);
        driver = new Driver(fresh, new StoreOptions(1 << 20, 1));
        List<Entry> backlog = sendAll(2000, 2000);
        driver.idle();
        fresh.delete("lanner-ballast");
        fresh.setCapacity(fresh.usedBytes());
        driver.store.tick();

        backlog.subList(0, 1900).forEach(driver::remove);
        driver.idle();
        assertThat(driver.keys(1)).hasSize(100);

        long full = fresh.usedBytes();
        fresh.setCapacity(2 * full);
        driver.idle();
        assertThat(fresh.usedBytes()).isLessThan(full);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCopyOrASpareThatAnotherProgramLeavesNoRoomForIsGivenUpAndDoneLater(boolean copy) {
        driver.close();
        var fresh = new SimulatedDisk(2);
        driver = new Driver(fresh, new StoreOptions(2 << 20, 1));
        if (copy) {
            List<Entry> backlog = sendAll(2_500, 2_000);
            backlog.stream().filter(entry -> entry.key() % 10 != 0).forEach(driver::remove);
            driver.store.flush();
        }
        List<String> before = fresh.names();
        for (int slices = 0; before.containsAll(fresh.names()); slices++) {
            assertThat(slices).isLessThan(1_000);
            if (!driver.store.work()) {
                driver.store.tick();
            }
        }
        List<String> begun =
                fresh.names().stream().filter(name -> !before.contains(name)).toList();

        fresh.setCapacity(fresh.usedBytes());
        driver.settle();

        assertThat(fresh.names()).doesNotContainAnyElementsOf(begun);
        fresh.setCapacity(1L << 30);
        driver.idle();
        assertThat(fresh.names()).anyMatch(name -> Segment.isFileName(name) && !before.contains(name));
        assertThat(driver.keys(1)).hasSize(copy ? 250 : 0);
    }

    @Test
    @Tag("slow")
    void aDiskInMemoryTakesTheLargestRecordFillsUpAndOpensAgain() {
        var memory = new MemoryDisk(32 << 20);
        driver = new Driver(memory, StoreOptions.SMALL);
        int largest = Storage.RECORD_BYTES_MAX - 100;
        List<Entry> entries = new ArrayList<>();
        while (!driver.store.isFull()) {
            entries.addAll(sendAll(1, largest));
        }
        assertThatThrownBy(() -> send(Storage.RECORD_BYTES_MAX)).isInstanceOf(IllegalArgumentException.class);
        driver.close();

        driver = new Driver(memory, StoreOptions.SMALL);
        assertThat(driver.ask(new Query.Body(entries.get(0).bodies()[0])).bytes())
                .isEqualTo(Driver.body(1, largest));
        receiveSingly(entries);
        driver.idle();
        assertThat(memory.freeBytes()).isGreaterThan(29 << 20);
    }

    /** Like the engine's send, it also replaces a session's item. */
    private Entry send(int length) {
        Entry entry = driver.add(1, ++lastKey, length);
        var removal = new Change.RemoveItem(sessionItem);
        sessionItem = driver.store.newId();
        driver.store.append(List.of(removal, new Change.AddItem(sessionItem, new byte[20])));
        return entry;
    }

    private List<Entry> sendAll(int count, int length) {
        List<Entry> entries = new ArrayList<>();
        for (int i = 1; i <= count; i++) {
            entries.add(send(length));
            if (i % 100 == 0 || i == count) {
                driver.settle();
            }
        }
        return entries;
    }

    /** Returns the keys that were sent. The store's thread has not yet seen the last. */
    private List<Long> becomeBusyAndSend(int sends) {
        for (int second = 0; second < 4; second++) {
            passFourSegments();
            driver.store.tick();
        }
        List<Long> keys = new ArrayList<>();
        for (int i = 0; i < sends; i++) {
            driver.settle();
            keys.add(send(SEGMENT / 5).key());
            driver.store.flush();
        }
        return keys;
    }

    /** They die together. */
    private void passFourSegments() {
        List<Entry> burst = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            burst.add(send(SEGMENT / 5));
            driver.settle();
        }
        burst.forEach(driver::remove);
        driver.settle();
    }

    private void settleEvery(int period, long count) {
        if (count % period == 0) {
            driver.settle();
        }
    }

    private List<Query.Found> lookUp(Query.Tag tag) {
        return driver.ask(new Query.Scan(List.of(1L), 0, tag, null, 10, 1000)).found();
    }

    private void receiveSingly(List<Entry> entries) {
        for (Entry entry : entries) {
            driver.remove(entry);
            driver.settle();
        }
    }
}
