package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;
import static dev.lanner.fuzz.Oracles.unlessRefused;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.journal.BatchReader;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.NewJournal;
import dev.lanner.manager.store.journal.SegmentFiles;
import dev.lanner.manager.store.live.Store;
import dev.lanner.manager.store.stopped.StoreWriter;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * The changes of a journal, with the right checksums, through the store's replay and the engine's reading of its items. The
 * seed is the store that every release must open, which has each kind of item.
 */
final class JournalRecords implements Target {
    private static final String FIXTURE = "/dev/lanner/manager/engine/format-1.zip";
    private static final int BODY_BYTES_MAX = 400;

    @Override
    public List<byte[]> seeds() throws IOException {
        var fixture = new MemoryDisk();
        try (var zip = new ZipInputStream(JournalRecords.class.getResourceAsStream(FIXTURE))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                JournalFiles.put(fixture, entry.getName(), zip.readAllBytes());
            }
        }
        Map<Long, Change> live = new TreeMap<>();
        try (Survey survey = Survey.of(fixture)) {
            survey.scan(
                    new Survey.Listener() {
                        @Override
                        public void change(Change change, Survey.Place place) {
                            if (live.remove(change.id()) == null) {
                                live.put(change.id(), shortened(change));
                            }
                        }

                        @Override
                        public void gap(Gap gap) {
                            require(!gap.losesRecords(), "The fixture is damaged");
                        }
                    },
                    (done, total) -> {});
        }
        return List.of(bytesOf(live.values()));
    }

    @Override
    public boolean check(byte[] input) throws IOException {
        var disk = new MemoryDisk();
        try (var journal = new NewJournal(disk, SteppedManager.STORE.segmentBytes(), input.length)) {
            journal.add(input, input.length);
            journal.finish(Valid.GUID);
        }
        try (Store store = unlessRefused(
                () -> Store.open(disk, SteppedManager.STORE, () -> {}),
                ErrorCode.STORE_DAMAGED,
                ErrorCode.STORE_FAILED)) {
            if (store == null) {
                return false;
            }
        }
        try (var manager = new SteppedManager(disk)) {
            return true;
        } catch (RuntimeException nonsense) {
            // The driver reports any exception of a starting engine as damage. An Error or a hang still counts.
            return false;
        }
    }

    @Override
    public long fixedBytesMax() {
        return SteppedManager.FIXED_BYTES_MAX;
    }

    private static Change shortened(Change change) {
        return change instanceof Change.AddBody body && body.bytes().length > BODY_BYTES_MAX
                ? new Change.AddBody(body.id(), Arrays.copyOf(body.bytes(), BODY_BYTES_MAX))
                : change;
    }

    private static byte[] bytesOf(Iterable<Change> changes) throws IOException {
        var disk = new MemoryDisk();
        try (var writer = new StoreWriter(disk, StoreOptions.DEFAULT)) {
            for (Change change : changes) {
                writer.add(change);
            }
            writer.finish(Valid.GUID);
        }
        try (var files = new SegmentFiles(disk)) {
            ByteBuffer payload = new BatchReader(files, 1024)
                    .read(Catalog.asListed(disk).segments().get(0), 0, BatchReader.WHOLE)
                    .payload();
            return new Decoder(payload).raw(payload.remaining());
        }
    }
}
