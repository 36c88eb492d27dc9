package dev.lanner.manager.store.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.MemoryDisk;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Headers and manifests that match their checksums, but that no Lanner wrote. */
class ImpossibleFieldsTest {
    private static final Segment SEGMENT = new Segment(1, 1, 1, 77, 0, Location.START);

    private final MemoryDisk disk = new MemoryDisk();

    @ParameterizedTest
    @ValueSource(ints = {-1, -BatchHeader.BYTES, 100_000_000, Integer.MAX_VALUE})
    void aLengthThatTheFileCannotHaveIsDamageAndNothingIsAllocatedForIt(int payloadBytes) throws IOException {
        var header = ByteBuffer.allocate(BatchHeader.BYTES)
                .putLong(SEGMENT.salt())
                .putLong(0)
                .putInt(payloadBytes);
        int checked = BatchHeader.BYTES - Integer.BYTES;
        header.putInt(checked, Checksum.of(header.array(), 0, checked));
        try (DiskFile file = disk.create(SEGMENT.fileName())) {
            file.write(0, header.array(), 0, BatchHeader.BYTES);
        }
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        try (var files = new SegmentFiles(disk)) {
            assertThatThrownBy(() -> new BatchReader(files, 4096).read(SEGMENT, 0, BatchReader.WHOLE))
                    .hasMessageContaining("has no valid batch at offset 0");
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(50_000_000);
    }

    @Test
    void aManifestThatRepeatsASegmentOrWouldReuseItsFileIsDamage() throws IOException {
        var id = new UUID(1, 1);
        for (Manifest manifest : List.of(
                new Manifest(id, 2, Location.START, List.of(SEGMENT, SEGMENT)),
                new Manifest(id, 1, Location.START, List.of(SEGMENT)))) {
            manifest.write(disk);
            assertThatThrownBy(() -> Catalog.asListed(disk))
                    .hasMessageContainingAll("lanner-manifest matches its checksum, but makes no sense", "salvage");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "4b, a record", // An unknown kind of change.
        "03010101ffffffff07, a record", // An entry with two thousand million bodies.
        "05010103, an item" // A queue without fields.
    })
    void aRecordThatMakesNoSenseIsDamage(String hex, String what, @TempDir Path folder) throws IOException {
        byte[] changes = HexFormat.of().parseHex(hex);
        try (var journal = new NewJournal(new FileDisk(folder), 4096, 4096)) {
            journal.add(changes, changes.length);
            journal.finish(new UUID(1, 1));
        }
        assertThatThrownBy(() -> QueueManager.open(folder).close())
                .hasMessageContainingAll(
                        folder.toString(), what + " matches its checksum, but makes no sense", "salvage");
    }

    @Test
    void aNumberTooLongForAFileOfTheJournalNamesNone() {
        assertThat(Segment.isFileName("lanner-" + "9".repeat(19) + ".journal")).isFalse();
        assertThat(Segment.isFileName("lanner-" + "9".repeat(18) + ".journal")).isTrue();
    }
}
