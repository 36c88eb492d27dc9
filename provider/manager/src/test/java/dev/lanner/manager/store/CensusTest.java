package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.stopped.Census;
import dev.lanner.manager.store.stopped.Recount;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
        var disk = new SimulatedDisk(1);
        try (var driver = new Driver(disk)) {
            driver.add(1, 1, 100);
        }
        try (Index index = Index.open(disk, Catalog.open(disk), Driver.TINY)) {
            Entry entry = index.shelves.find(1, 1);
            index.shelves.add(new Entry(entry.id(), 1, 2, entry.bodies(), 100, 0, 0, 0, entry.state()));
            index.checkpoint();
        }

        try (Survey survey = Survey.of(disk);
                Census census = Census.empty(survey, new MemoryDisk())) {
            var recount = new Recount(survey, census, UNSEEN);
            census.take(recount, UNSEEN);
            assertThat(recount.finish()).isEqualTo("it has entries that the journal does not");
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
