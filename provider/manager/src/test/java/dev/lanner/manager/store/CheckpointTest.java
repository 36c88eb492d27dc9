package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.RowType;
import dev.lanner.manager.store.h2.Table;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.index.Shelves;
import dev.lanner.manager.store.journal.Catalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The index across power cuts: it is right, and it is there, so that start-up need not read the whole journal. */
class CheckpointTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final StoreLog log = new StoreLog();

    @AfterEach
    void restoreLog() {
        log.close();
    }

    /** Without a flush between a chunk and the header that points to it, the header can survive alone. */
    @Test
    void aPowerCutAtAnyCallOfACheckpointAndItsReclaimCostsNoRebuild() {
        for (int seed = 0; seed < 3; seed++) {
            boolean cutShort = true;
            for (int call = 1; cutShort; call++) {
                var disk = new SimulatedDisk(1_000_003L * call + seed);
                var driver = new Driver(disk);
                List<Entry> old = fill(driver, 1, 20, 4_000);
                driver.idle();
                old.forEach(driver::remove);
                fill(driver, 21, 100, 10);
                driver.store.flush();

                disk.cutPowerAtCall(call);
                cutShort = catchThrowableOfType(LannerException.class, driver::idle) != null;
                disk.powerCut();

                assertThat(new Driver(disk).keys(1)).hasSize(80).startsWith(21L).endsWith(100L);
                assertThat(log.lines).as("after call %d", call).noneMatch(line -> line.contains("rebuilt"));
            }
        }
    }

    @Test
    void aCheckpointInTheMiddleOfARecordResumesWhereItStopped() throws IOException {
        var driver = new Driver(disk);
        List<Change> record = new ArrayList<>();
        for (long key = 1; key <= 20_000; key++) {
            record.add(
                    new Change.AddEntry(new Entry(driver.store.newId(), 1, key, new long[0], 1, 0, 0, 0, new byte[0])));
        }
        driver.store.append(record);
        driver.store.flush();
        for (int slices = 0; slices < 100 && disk.size(IndexFile.NAME) < 50_000; slices++) {
            driver.store.work();
        }
        disk.powerCut();
        try (Index index = Index.forReading(disk, Catalog.asListed(disk))) {
            assertThat(index.progress.appliedBytes)
                    .as("what the checkpoint has of the record")
                    .isPositive();
        }

        assertThat(new Driver(disk).store.contents().shelves().get(1L))
                .isEqualTo(new Contents.Shelf(20_000, 20_000, Long.MAX_VALUE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"another version", "another store", "no checkpoint", "rows are missing"})
    void anIndexThatOpensButDoesNotFitIsRebuilt(String fault) throws IOException {
        try (var driver = new Driver(disk)) {
            fill(driver, 1, 3, 10);
        }
        try (var file = new IndexFile(disk, 1)) {
            Table<byte[]> checkpoints = file.table(
                    "checkpoint", new RowType<>((bytes, out) -> out.bytes(bytes), Decoder::bytes, bytes -> 0));
            byte[] checkpoint = checkpoints.get(Key.of(0)).clone();
            switch (fault) {
                case "another version" -> checkpoint[0]++;
                case "another store" -> checkpoint[1]++;
                case "rows are missing" -> file.table("entries", Shelves.ENTRY).take(Key.of(1, 2));
                default -> {}
            }
            checkpoints.take(Key.of(0));
            if (!fault.equals("no checkpoint")) {
                checkpoints.add(Key.of(0), checkpoint);
            }
            file.commit();
        }

        assertThat(new Driver(disk).keys(1)).containsExactly(1L, 2L, 3L);
        assertThat(log.lines).singleElement().asString().contains(fault, "rebuilt");
    }

    @Test
    void noIdIsGivenOutAgainThatAnyChangeHasUsed() {
        for (Change change : List.of(
                new Change.AddItem(100, new byte[1]), new Change.RemoveItem(200), new Change.AbandonBody(300))) {
            try (var driver = new Driver(disk)) {
                driver.store.append(List.of(change));
            }
            try (var reopened = new Driver(disk)) {
                assertThat(reopened.store.newId()).isGreaterThan(change.id());
            }
        }
    }

    @Test
    void afterAFailureOnTheStoresThreadNothingIsConfirmed() {
        var driver = new Driver(disk);
        disk.failCall(1);
        assertThatThrownBy(driver.store::tick).hasMessageContaining("Simulated I/O error");

        driver.add(1, 1, 10);
        assertThatThrownBy(driver.store::write).hasMessageContaining("Simulated I/O error");
        assertThatThrownBy(driver.store::flush).hasMessageContaining("Simulated I/O error");
    }

    private static List<Entry> fill(Driver driver, long firstKey, long lastKey, int bytes) {
        return LongStream.rangeClosed(firstKey, lastKey)
                .mapToObj(key -> driver.add(1, key, bytes))
                .toList();
    }
}
