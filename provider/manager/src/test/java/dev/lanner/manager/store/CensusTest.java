package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.index.BodyRow;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.stopped.Census;
import dev.lanner.manager.store.stopped.Recount;
import dev.lanner.manager.store.stopped.StoreWriter;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a crash leaves, the tools must see what the next opening will, and must not call it damage. */
class CensusTest {
    private static final Survey.Gauge UNSEEN = (done, total) -> {};

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void censusAfterAPowerCutIsWhatOpeningFinds(long seed) throws IOException {
        var disk = new SimulatedDisk(seed);
        var workload = new Workload(seed);
        var random = new Random(seed);
        for (int round = 0; round < 3; round++) {
            var driver = new Driver(disk);
            workload.check(driver);
            disk.cutPowerAtCall(1 + random.nextInt(2500));
            try {
                workload.run(driver, 300);
            } catch (LannerException powerCut) {
                assertThat(powerCut.code()).isEqualTo(ErrorCode.STORE_FAILED);
            }
            disk.powerCut();
            disk.cutPowerAtCall(Integer.MAX_VALUE);
            driver.store.abandon();

            Set<String> fromJournal = census(disk, false);
            Set<String> fromIndex = census(disk, true);
            try (var reopened = new Driver(disk)) {
                assertThat(Ledger.of(reopened).describe())
                        .isEqualTo(fromJournal)
                        .isEqualTo(fromIndex);
            }
        }
    }

    @Test
    void recountNoticesAnIndexThatOpensButIsWrong() throws IOException {
        assertThat(recountAfter(index -> index.shelves.add(new Entry(9, 1, 6, new long[0], 100, 0, 0, 0, new byte[0]))))
                .isEqualTo("it has entries that the journal does not");
        assertThat(recountAfter(index -> index.shelves.add(new Entry(9, 1, 4, new long[0], 100, 0, 0, 0, new byte[0]))))
                .isEqualTo("its entries are not the journal's");
        assertThat(recountAfter(index -> index.items.add(Key.of(9), new byte[1])))
                .isEqualTo("its settings are not the journal's");
        assertThat(recountAfter(index -> index.bodies.relocate(1, new BodyRow(1, 999, 0, 0, 0))))
                .isEqualTo("it has a body in the wrong place");
    }

    @Test
    void aBodyThatWasAbandonedIsNotLoose() throws IOException {
        var disk = new SimulatedDisk(1);
        try (var driver = new Driver(disk)) {
            driver.store.append(List.of(
                    new Change.AddBody(1, new byte[1]),
                    new Change.AddBody(2, new byte[1]),
                    new Change.AbandonBody(1),
                    new Change.AddItem(3, new byte[1])));
        }

        try (Survey survey = Survey.of(disk);
                Census census = Census.empty(survey, new MemoryDisk())) {
            census.take(new Recount(survey, census, UNSEEN), UNSEEN);
            List<Long> loose = new ArrayList<>();
            census.forEachLooseBody(loose::add);
            assertThat(loose).containsExactly(2L);
        }
    }

    @Test
    void aBackupThatHasNotFinishedIsNotSurveyed() throws IOException {
        var disk = new SimulatedDisk(1);
        new Driver(disk).close();
        disk.create(Disk.UNFINISHED).close();

        assertThatThrownBy(() -> Survey.of(disk)).hasMessageContaining("has not finished");
        disk.lock().close();
    }

    @ParameterizedTest
    @ValueSource(ints = {15_000, 45_000})
    void damageInASegmentWithoutPaddingIsReportedAndCostsOneBatch(int offset) throws IOException {
        var disk = new SimulatedDisk(1);
        try (var writer = new StoreWriter(disk, Driver.TINY)) {
            for (int batch = 0; batch < 5; batch++) {
                writer.add(new Change.AddItem(writer.newId(), new byte[10_000]));
            }
            writer.finish(new UUID(1, 1));
        }
        disk.flipBit(Segment.fileName(1), offset);

        try (Survey survey = Survey.of(disk);
                Census census = Census.empty(survey, new MemoryDisk())) {
            census.take(new Recount(survey, census, UNSEEN), UNSEEN);
            assertThat(census.gaps()).extracting(Gap::kind).containsExactly(Gap.Kind.DAMAGED);
            assertThat(census.items()).hasSize(4);
        }
    }

    private static String recountAfter(Consumer<Index> damage) throws IOException {
        var disk = new SimulatedDisk(1);
        try (var driver = new Driver(disk)) {
            driver.add(1, 5, 100);
        }
        try (Index index = Index.open(disk, Catalog.open(disk), Driver.TINY)) {
            damage.accept(index);
            index.checkpoint();
        }
        try (Survey survey = Survey.of(disk);
                Census census = Census.empty(survey, new MemoryDisk())) {
            var recount = new Recount(survey, census, UNSEEN);
            census.take(recount, UNSEEN);
            return recount.finish();
        }
    }

    private static Set<String> census(Disk disk, boolean fromIndex) throws IOException {
        try (Survey survey = Survey.of(disk);
                Census census = fromIndex
                        ? Census.fromIndex(survey, new MemoryDisk(), UNSEEN)
                        : Census.empty(survey, new MemoryDisk())) {
            var recount = new Recount(survey, census, UNSEEN);
            census.take(recount, UNSEEN);
            assertThat(census.gaps()).allMatch(gap -> gap.kind() == Gap.Kind.TORN);
            assertThat(survey.manifestFault()).isNull();
            if (!fromIndex) {
                assertThat(recount.finish()).isNull();
            }
            var ledger = new Ledger();
            census.items().forEach(item -> ledger.items.put(item.id(), item.bytes()));
            census.forEachEntry(
                    entry -> {
                        ledger.entries.put(entry.id(), entry);
                        for (long body : entry.bodies()) {
                            ledger.bodies.put(body, census.readBody(body));
                        }
                    },
                    UNSEEN);
            return ledger.describe();
        }
    }
}
