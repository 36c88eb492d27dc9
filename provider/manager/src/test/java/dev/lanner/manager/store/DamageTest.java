package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.journal.Checksum;
import dev.lanner.manager.store.live.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    private static final int BLOCK = 4096;

    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final StoreLog log = new StoreLog();

    @AfterEach
    void restoreLog() {
        log.close();
    }

    @Test
    void aTornTailIsSetAsideAndWhatLayBeyondItNeverReturns() {
        var driver = new Driver(disk);
        driver.add(1, 1, 100);
        driver.store.flush();
        for (long key = 2; key <= 4; key++) {
            driver.add(1, key, 100);
            driver.store.write();
        }
        disk.killProcess();
        flipBodyOf(2);

        driver = new Driver(disk);
        assertThat(driver.keys(1)).containsExactly(1L);
        assertThat(log.lines)
                .singleElement()
                .asString()
                .contains("lanner-0000000001.journal", "offset 4096", "lanner-torn-");
        disk.powerCut();
        assertThat(new Driver(disk).keys(1)).containsExactly(1L);
        assertThat(log.lines).hasSize(1);
    }

    @Test
    void onlyAFewTornTailsAreKept() {
        for (long key = 1; key <= 6; key++) {
            var driver = new Driver(disk);
            driver.add(1, key, 100);
            driver.store.write();
            disk.killProcess();
            flipBodyOf(key);
        }
        assertThat(new Driver(disk).keys(1)).isEmpty();
        assertThat(disk.names())
                .filteredOn(name -> name.startsWith("lanner-torn-"))
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9, 17, 26, 60})
    void aFlippedBitInAFlushedBatchIsNeverTakenForTheEnd(int offsetInBatch) {
        var driver = new Driver(disk);
        for (long key = 1; key <= 3; key++) {
            driver.add(1, key, 100);
            driver.store.flush();
        }
        disk.powerCut();
        disk.flipBit("lanner-0000000001.journal", BLOCK + offsetInBatch);
        byte[] before = disk.bytesOf("lanner-0000000001.journal");

        assertRefused(ErrorCode.STORE_DAMAGED, "lanner-0000000001.journal", "offset 4096");
        assertThat(disk.bytesOf("lanner-0000000001.journal")).isEqualTo(before);
    }

    @Test
    void anIdleSecondProtectsTheLastBatchToo() {
        var driver = new Driver(disk);
        driver.add(1, 1, 100);
        driver.store.flush();
        driver.store.tick();
        driver.store.tick();
        disk.powerCut();
        flipBodyOf(1);
        assertRefused(ErrorCode.STORE_DAMAGED, "offset 0");
    }

    @Test
    void aDamagedBodyIsReportedWhileItsNeighboursAreServedAndReclaimGoesOn() {
        List<Entry> entries = fillAndClose(300);
        String file = flipBodyOf(2);
        var driver = new Driver(disk);
        entries.subList(3, 300).forEach(driver::remove);
        driver.idle();

        var page = driver.ask(new Query.Scan(List.of(1L), 0, null, (entry, head) -> entry.key() == 3, 10, 10_000));
        assertThat(page.found()).hasSize(2);
        assertThat(page.found().get(0).head().bytes()).isNull();
        assertThat(page.found().get(0).head().damage()).contains(file, "offset");
        assertThat(page.found().get(1).head().bytes()).isEqualTo(Driver.body(3, 1000));
        assertThat(log.lines).singleElement().asString().contains(file);
        assertThat(disk.names()).contains(file);

        entries.subList(0, 3).forEach(driver::remove);
        driver.idle();
        assertThat(disk.names()).doesNotContain(file);
    }

    @Test
    void aDamagedFileIsNotKeptAsASpare() {
        var driver = new Driver(disk);
        driver.settle();
        Entry damaged = driver.add(1, 1, 1000);
        driver.settle();
        String file = flipBodyOf(1);
        for (long key = 2; key <= 40; key++) {
            driver.remove(driver.add(1, key, 1000));
            driver.settle();
        }
        driver.idle();
        assertThat(log.lines).singleElement().asString().contains(file);

        for (long key = 41; key <= 43; key++) { // Uses up the spares.
            driver.add(1, key, 50_000);
            driver.settle();
        }
        driver.remove(damaged);
        driver.idle();
        assertThat(disk.names()).doesNotContain(file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lanner-manifest", "lanner-0000000002.journal"})
    void aMissingFileIsDamage(String name) throws IOException {
        fillAndClose(300);
        disk.delete(name);
        List<String> before = disk.names();
        assertRefused(ErrorCode.STORE_DAMAGED, name, "missing");
        assertThat(disk.names()).isEqualTo(before);
    }

    @Test
    void aDamagedManifestIsRefused() {
        fillAndClose(1);
        disk.flipBit("lanner-manifest", 30);
        assertRefused(ErrorCode.STORE_DAMAGED, "lanner-manifest", "checksum");
    }

    @Test
    void aNewerFormatIsRefusedAndNothingIsWritten() throws IOException {
        fillAndClose(1);
        byte[] manifest = disk.bytesOf("lanner-manifest");
        int end = manifest.length - 4;
        ByteBuffer.wrap(manifest).putInt(4, 2).putInt(end, Checksum.of(manifest, 0, end));
        put("lanner-manifest", manifest);
        long written = disk.bytesWritten();
        assertRefused(ErrorCode.UNSUPPORTED_VERSION, "format 2");
        assertThat(disk.bytesWritten()).isEqualTo(written);
    }

    @Test
    void anIndexOfAnotherStoreOrFromBeforeAReclaimIsRebuilt() throws IOException {
        List<Entry> entries = fillAndClose(300);
        byte[] old = disk.bytesOf(IndexFile.NAME);
        try (var driver = new Driver(disk)) {
            entries.subList(1, 300).forEach(driver::remove);
            driver.idle();
        }
        var other = new SimulatedDisk(2);
        try (var driver = new Driver(other)) {
            driver.add(1, 77, 10);
        }
        for (byte[] index : List.of(old, other.bytesOf(IndexFile.NAME))) {
            put(IndexFile.NAME, index);
            try (var driver = new Driver(disk)) {
                assertThat(driver.keys(1)).containsExactly(1L);
            }
        }
        assertThat(log.lines).hasSize(2).allMatch(line -> line.contains("rebuilt"));
    }

    @Test
    @Tag("slow")
    void aFlippedBitInTheIndexCostsAtMostOneReopening() throws IOException {
        fillAndClose(300);
        Set<String> expected = contents();
        Map<String, byte[]> files = new HashMap<>();
        disk.names().forEach(name -> files.put(name, disk.bytesOf(name)));
        byte[] sound = files.get(IndexFile.NAME);
        int failures = 0;
        for (int offset = 0; offset < sound.length; offset += Integer.getInteger("lanner.stride", 23)) {
            if (sound[offset] != 0) {
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    put(file.getKey(), file.getValue());
                }
                disk.flipBit(IndexFile.NAME, offset);
                try {
                    assertThat(contents()).as("offset %d", offset).isEqualTo(expected);
                } catch (LannerException e) {
                    failures++;
                    assertThat(contents()).as("offset %d", offset).isEqualTo(expected);
                }
            }
        }
        assertThat(failures).isPositive();
    }

    @Test
    void afterAFailedFlushNothingMoreIsWritten() {
        var driver = new Driver(disk);
        driver.add(1, 1, 100);
        driver.store.write();
        disk.failCall(1);
        assertThatThrownBy(driver.store::flush).hasMessageContaining("Simulated I/O error");
        long calls = disk.calls();

        driver.add(1, 2, 100);
        Store store = driver.store;
        for (Runnable call : List.<Runnable>of(store::flush, store::write, store::work, store::tick)) {
            assertThatThrownBy(call::run)
                    .isInstanceOfSatisfying(
                            LannerException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.STORE_FAILED));
        }
        driver.close();
        assertThat(disk.calls()).isEqualTo(calls);
    }

    /** Reads everything, and makes the index commit a few times. */
    private Set<String> contents() {
        try (var driver = new Driver(disk)) {
            Set<String> contents = Ledger.of(driver).describe();
            for (int i = 0; i < 3; i++) {
                driver.store.append(List.of(new Change.RemoveItem(0)));
                driver.idle();
            }
            return contents;
        }
    }

    private List<Entry> fillAndClose(int count) {
        try (var driver = new Driver(disk)) {
            return LongStream.rangeClosed(1, count)
                    .mapToObj(key -> driver.add(1, key, 1000))
                    .toList();
        }
    }

    private void put(String name, byte[] bytes) throws IOException {
        try (DiskFile file = disk.create(name)) {
            file.write(0, bytes, 0, bytes.length);
        }
    }

    /** Returns the name of the file that holds the body. */
    private String flipBodyOf(long key) {
        String start = new String(Driver.body(key, 16), StandardCharsets.ISO_8859_1);
        for (String name : disk.names()) {
            int offset = new String(disk.bytesOf(name), StandardCharsets.ISO_8859_1).indexOf(start);
            if (offset >= 0) {
                disk.flipBit(name, offset);
                return name;
            }
        }
        throw new AssertionError("No file holds body " + key);
    }

    private void assertRefused(ErrorCode code, String... words) {
        assertThatThrownBy(() -> new Driver(disk))
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        LannerException.class, e -> assertThat(e.code()).isEqualTo(code));
        assertThat(disk.openFiles()).isZero();
    }
}
