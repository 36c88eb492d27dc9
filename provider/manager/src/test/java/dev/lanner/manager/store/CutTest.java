package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.stopped.StoreWriter;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CutTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void cutShowsOneMomentWhileItsFilesAreReclaimed(long seed) throws IOException {
        var workload = new Workload(seed);
        var copy = new MemoryDisk();
        try (var driver = new Driver(disk);
                var writer = new StoreWriter(copy, Driver.TINY)) {
            workload.run(driver, 300);
            driver.add(9, 1, 300_000); // So that there is more than one piece.
            workload.run(driver, 100);
            Set<String> atTheCut = workload.describe();
            List<Segment> listed = Catalog.asListed(disk).segments();

            JournalPiece piece;
            int pieces = 0;
            do {
                piece = driver.ask(new Query.NextPiece(1, pieces++ == 0)).piece();
                for (var in = new Decoder(piece.changes()); in.remaining() > 0; ) {
                    writer.add(Change.read(in));
                }
                workload.run(driver, 300);
            } while (!piece.last());
            writer.finish(piece.store());

            assertThat(pieces).isGreaterThan(1);
            assertThat(Catalog.asListed(disk).segments().containsAll(listed)).isFalse();
            try (var restored = new Driver(copy)) {
                assertThat(Ledger.of(restored).describe()).isEqualTo(atTheCut);
            }
        }
    }

    @Test
    void filesAreKeptUntilTheCutEndsAndNoLonger() {
        try (var driver = new Driver(disk)) {
            long kept = fillCutAndDrain(driver);

            assertThat(driver.ask(new Query.EndCut(1))).isTrue();
            driver.idle();

            assertThat(kept).isGreaterThan(2_000_000);
            assertThat(disk.usedBytes()).isLessThan(kept - 1_500_000);
        }
    }

    @Test
    void cutGivesWayWhenTheDiskRunsLow() {
        try (var driver = new Driver(disk)) {
            long kept = fillCutAndDrain(driver);

            disk.setCapacity(kept + 2L * Storage.RECORD_BYTES_MAX - 100_000);
            driver.idle();

            assertThat(driver.ask(new Query.NextPiece(1, false)).failure().code())
                    .isEqualTo(ErrorCode.DISK_FULL);
            assertThat(disk.usedBytes()).isLessThan(kept - 1_500_000);
        }
    }

    @Test
    void damageEndsTheCutButNotTheStore() {
        try (var driver = new Driver(disk)) {
            driver.add(1, 1, 1000);
            driver.add(1, 2, 1000);
            driver.settle();
            disk.flipBit(Segment.fileName(1), 500);

            assertThat(driver.ask(new Query.NextPiece(1, true)).failure()).hasMessageContaining("lanner store salvage");
            assertThat(driver.ask(new Query.EndCut(1))).isFalse();
            assertThat(driver.keys(1)).containsExactly(1L, 2L);
        }
    }

    private long fillCutAndDrain(Driver driver) {
        List<Entry> entries = LongStream.rangeClosed(1, 250)
                .mapToObj(key -> driver.add(1, key, 10_000))
                .toList();
        assertThat(driver.ask(new Query.NextPiece(1, true)).piece().last()).isFalse();
        entries.forEach(driver::remove);
        driver.idle();
        return disk.usedBytes();
    }
}
