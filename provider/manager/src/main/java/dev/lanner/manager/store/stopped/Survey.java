package dev.lanner.manager.store.stopped;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.index.Index;
import dev.lanner.manager.store.journal.Batch;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.JournalScan;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.LostManifest;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.journal.SegmentFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stopped store, sound or not, that is read without changing a byte. No queue manager can open it meanwhile. */
public final class Survey implements Closeable {

    final SegmentFiles files;
    Catalog catalog;

    /** Null if there is none that fits the journal. */
    @Nullable
    Index index;

    private final Closeable lock;
    private @Nullable String manifestFault;
    private @Nullable String indexFault;

    /** Hears of what is found, in the journal's order. */
    public interface Listener {
        /** Comes before the batch's changes. */
        default void batch(Segment segment, int offset, int payloadBytes) throws IOException {}

        void change(Change change, Place place) throws IOException;

        void gap(Gap gap);
    }

    /** Told how much of some long work is done. */
    public interface Gauge {
        void show(long done, long total);
    }

    /**
     * Where a change is.
     *
     * @param before the bytes of its batch's payload that precede it
     * @param end the offset in the file at which it ends
     */
    public record Place(Segment segment, int batchOffset, int before, int end) {}

    // The helpers use only the fields that are set by then.
    @SuppressWarnings("NullAway")
    private Survey(Disk disk, Closeable lock) throws IOException {
        this.lock = lock;
        files = new SegmentFiles(disk);
        try {
            catalog = findCatalog(disk);
            openIndex(disk);
        } catch (IOException | RuntimeException e) {
            files.close();
            throw e;
        }
    }

    /** Throws {@code STORE_LOCKED} if a queue manager has it open. */
    public static Survey of(Disk disk) throws IOException {
        Closeable lock = disk.lock();
        try {
            return new Survey(disk, lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** What is wrong with the manifest, or null. If it is lost, the order of the files is worked out from them. */
    public @Nullable String manifestFault() {
        return manifestFault;
    }

    /** Why the index is of no use, or null if it opens or is not there. */
    public @Nullable String indexFault() {
        return indexFault;
    }

    /** Null if the manifest and the index are both lost. */
    public @Nullable UUID identity() {
        return !catalog.isGuessed() ? catalog.identity() : index == null ? null : index.store();
    }

    public List<Segment> segments() {
        return catalog.segments();
    }

    /** The gauge counts bytes. */
    public void scan(Listener listener, Gauge gauge) throws IOException {
        var scan = new JournalScan(catalog, files, knownFlushed());
        Map<Segment, Long> bytesBefore = new HashMap<>();
        long bytes = 0;
        for (Segment segment : segments()) {
            bytesBefore.put(segment, bytes);
            bytes += scan.sizeOf(segment);
        }
        long total = bytes;
        scan.run(new JournalScan.Listener() {
            @Override
            public void batch(Segment segment, int offset, Batch batch) throws IOException {
                gauge.show(bytesBefore.getOrDefault(segment, 0L) + offset, total);
                int start = batch.payload().position();
                listener.batch(segment, offset, batch.payload().remaining());
                for (var in = new Decoder(batch.payload()); in.remaining() > 0; ) {
                    int before = in.position() - start;
                    Change change = Change.read(in);
                    listener.change(change, new Place(segment, offset, before, in.position() + batch.shift()));
                }
            }

            @Override
            public void gap(Gap gap) {
                listener.gap(gap);
            }
        });
        gauge.show(total, total);
    }

    @Override
    public void close() throws IOException {
        try (lock;
                files) {
            if (index != null) {
                index.close();
            }
        }
    }

    /** Whether the index shows what these bytes of the journal did. */
    boolean isIndexed(Gap gap) {
        if (index == null || catalog.isGuessed()) {
            return false;
        }
        Location reached = index.progress.location;
        return gap.kind() == Gap.Kind.MISSING
                ? gap.segment().number() < reached.segment()
                : !reached.isBefore(gap.end());
    }

    private Location knownFlushed() {
        return index == null || catalog.isGuessed() ? catalog.reclaimedAt() : index.progress.location;
    }

    private Catalog findCatalog(Disk disk) throws IOException {
        Catalog.refuseUnfinished(disk);
        if (Catalog.exists(disk)) {
            try {
                return Catalog.asListed(disk);
            } catch (LannerException e) {
                if (e.code() != ErrorCode.STORE_DAMAGED) {
                    throw e;
                }
                manifestFault = "does not match its checksum";
            }
        } else if (disk.list().stream().anyMatch(Segment::isFileName)) {
            manifestFault = "is missing";
        } else {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no store in %s, so nothing was done. Give the folder of 'lanner server --data'."
                            .formatted(disk.describe()));
        }
        return LostManifest.guess(files, Survey::firstFactId);
    }

    private void openIndex(Disk disk) throws IOException {
        if (!disk.list().contains(IndexFile.NAME) || disk.size(IndexFile.NAME) == 0) {
            return;
        }
        try {
            index = Index.forReading(disk, catalog);
        } catch (RuntimeException e) {
            indexFault = String.valueOf(e.getMessage());
            return;
        }
        long reached = index.progress.location.segment();
        if (reached == 0) {
            index.close();
            index = null;
        } else if (!catalog.isGuessed() && catalog.covering(reached) == null) {
            index.close();
            index = null;
            manifestFault = "is older than the index";
            catalog = LostManifest.guess(files, Survey::firstFactId);
            openIndex(disk);
        }
    }

    private static long firstFactId(Batch batch) {
        long id = 0;
        for (var in = new Decoder(batch.payload()); id == 0 && in.remaining() > 0; ) {
            id = ChangeCodec.lastFactId(List.of(Change.read(in)), 0);
        }
        return id;
    }
}
