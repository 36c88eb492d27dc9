package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.Recovery;
import dev.lanner.manager.store.journal.SegmentFiles;
import java.io.IOException;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashTest {
    private final StoreLog log = new StoreLog();

    @AfterEach
    void restoreLog() {
        log.close();
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void confirmedRecordsSurvivePowerCutsAndNothingRemovedReturns(long seed) throws IOException {
        var random = new Random(seed);
        var disk = new SimulatedDisk(seed);
        var workload = new Workload(seed);
        for (int life = 0; life < 30; life++) {
            // The short lives end during recovery.
            disk.cutPowerAtCall(1 + random.nextInt(random.nextInt(3) == 0 ? 60 : 2000));
            live(disk, workload, 300);
            if (random.nextInt(5) == 0) {
                disk.killProcess();
            } else {
                disk.powerCut();
            }
            if (random.nextInt(8) == 0) {
                disk.delete(IndexFile.NAME);
                disk.syncDirectory();
            }
        }
        try (var driver = new Driver(disk)) {
            workload.check(driver);
            workload.drain(driver);
            driver.idle();
            assertThat(disk.names())
                    .filteredOn(name -> name.endsWith(".journal"))
                    .hasSizeLessThanOrEqualTo(3);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPowerCutNeverCostsARebuild(long seed) {
        var random = new Random(seed);
        var disk = new SimulatedDisk(seed);
        var workload = new Workload(seed);
        live(disk, workload, 10);
        for (int life = 0; life < 15; life++) {
            disk.cutPowerAtCall(1 + random.nextInt(1500));
            live(disk, workload, 300);
            disk.powerCut();
        }
        assertThat(log.lines).noneMatch(line -> line.contains("rebuilt"));
    }

    @Test
    @Tag("slow")
    void anyCallMayFailAndWhatIsServedAfterwardsSurvivesAPowerCut() {
        var undisturbed = new SimulatedDisk(1);
        twoLives(undisturbed, new Workload(1));
        assertThat(undisturbed.calls()).isGreaterThan(300);
        for (int call = 1; call <= undisturbed.calls(); call++) {
            var disk = new SimulatedDisk(call);
            var workload = new Workload(1);
            disk.failCall(call);
            twoLives(disk, workload);
            assertThat(disk.openFiles())
                    .as("open files after call %d failed", call)
                    .isZero();
            disk.killProcess();
            var reopened = new Driver(disk);
            workload.check(reopened);
            workload.run(reopened, 5);
            disk.powerCut();
            try (var driver = new Driver(disk)) {
                workload.check(driver);
            }
        }
    }

    @Test
    void whatIsServedAfterAFailedFlushIsWrittenAgainBeforeItIsTrusted() {
        boolean failed = true;
        for (int call = 1; failed; call++) {
            var disk = new SimulatedDisk(call);
            var driver = new Driver(disk);
            driver.settle();
            driver.add(1, 1, 30_000);
            driver.store.write();
            driver.add(1, 2, 40_000); // It goes into the next segment.
            disk.failCall(call);
            failed = catchThrowableOfType(LannerException.class, driver.store::flush) != null;
            disk.killProcess();

            Set<String> served = Ledger.of(new Driver(disk)).describe();
            disk.powerCut();

            assertThat(Ledger.of(new Driver(disk)).describe())
                    .as("after call %d", call)
                    .isEqualTo(served);
        }
    }

    @Test
    void whatAKilledOwnerHadNotFlushedIsOnDiskOnceRecoveryHasFoundIt() throws IOException {
        for (int seed = 0; seed < 8; seed++) {
            var disk = new SimulatedDisk(1_000_003L * seed);
            var driver = new Driver(disk);
            driver.settle();
            driver.add(1, 1, 30_000);
            driver.store.write();
            disk.killProcess();

            try (var files = new SegmentFiles(disk)) {
                new Recovery(Catalog.open(disk), files, Location.START).run();
            }
            disk.powerCut();

            assertThat(new Driver(disk).keys(1)).containsExactly(1L);
        }
    }

    @Test
    void aSegmentThatAKilledOwnerWasListingIsSafeToWriteTo() {
        for (int seed = 0; seed < 4; seed++) {
            boolean killed = true;
            for (int call = 1; killed; call++) {
                var disk = new SimulatedDisk(1_000_003L * call + 7_919L * seed);
                var first = new Driver(disk);
                disk.cutPowerAtCall(call);
                killed = catchThrowableOfType(LannerException.class, first::settle) != null;
                disk.killProcess();

                var second = new Driver(disk);
                second.add(1, 1, 10);
                second.store.flush();
                disk.powerCut();

                assertThat(new Driver(disk).keys(1)).as("after call %d", call).containsExactly(1L);
            }
        }
    }

    private static void twoLives(SimulatedDisk disk, Workload workload) {
        live(disk, workload, 90);
        live(disk, workload, 30);
    }

    /** Opens, checks, works and closes, unless the disk fails first. */
    private static void live(SimulatedDisk disk, Workload workload, int steps) {
        try (var driver = new Driver(disk)) {
            workload.check(driver);
            workload.run(driver, steps);
        } catch (LannerException e) {
            if (e.code() != ErrorCode.STORE_FAILED || !e.getMessage().matches(".*(power is off|Simulated I/O).*")) {
                throw e;
            }
        }
    }
}
