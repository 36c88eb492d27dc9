package dev.lanner.manager.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What reclaim must keep, and what it must not. */
class ReclaimTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final Driver driver = new Driver(disk);

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aRemovalLastsAsLongAsItsTargetThroughACompactionAndARebuild(boolean ofItem, boolean compacted)
            throws IOException {
        driver.settle();
        var item = new Change.AddItem(driver.store.newId(), new byte[1]);
        driver.store.append(List.of(item));
        Entry entry = driver.add(1, 1, 10);
        driver.add(2, 1, 50_000); // Too much to be worth a compaction, so this segment stays as it is.
        driver.settle();
        passSegments();
        driver.store.append(List.of(ofItem ? new Change.RemoveItem(item.id()) : Driver.removal(entry)));
        if (compacted) {
            Entry neighbour = driver.add(3, 1, 10);
            passSegments();
            assertThat(Catalog.asListed(disk).segments()).anyMatch(Segment::isCompacted);
            driver.remove(neighbour);
        }
        passSegments();

        Contents rebuilt = rebuild().store.contents();

        assertThat(rebuilt.items()).hasSize(ofItem ? 0 : 1);
        assertThat(rebuilt.shelves().keySet()).isEqualTo(ofItem ? Set.of(1L, 2L) : Set.of(2L));
    }

    @Test
    void anAbandonedBodyIsFreedAtOnce() {
        long id = driver.store.newId();
        driver.store.append(List.of(new Change.AddBody(id, new byte[10])));
        assertThat(driver.ask(new Query.Body(id)).bytes()).hasSize(10);

        driver.store.append(List.of(new Change.AbandonBody(id)));

        assertThat(driver.ask(new Query.Body(id)).bytes()).isNull();
    }

    @Test
    void aSpareIsOnDiskBeforeTheManifestListsIt() {
        for (long seed = 0; seed < 8; seed++) {
            var disk = new SimulatedDisk(1_000_003L * seed);
            new Driver(disk).settle();
            disk.powerCut();
            assertThat(new Driver(disk).keys(1)).isEmpty();
        }
    }

    @Test
    void aSegmentThatACrashLeftUnlistedIsDeleted() throws IOException {
        driver.close();
        disk.create(Segment.fileName(99)).close();

        new Driver(disk).close();

        assertThat(disk.names()).doesNotContain(Segment.fileName(99));
    }

    private void passSegments() {
        for (long key = 1; key <= 3; key++) {
            driver.remove(driver.add(9, key, 40_000));
            driver.settle();
        }
        driver.idle();
    }

    private Driver rebuild() throws IOException {
        driver.close();
        disk.delete(IndexFile.NAME);
        return new Driver(disk);
    }
}
