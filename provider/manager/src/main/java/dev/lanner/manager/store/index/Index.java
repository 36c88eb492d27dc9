package dev.lanner.manager.store.index;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.RowType;
import dev.lanner.manager.store.h2.Rows;
import dev.lanner.manager.store.h2.Table;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Location;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.h2.mvstore.MVStoreException;

/** Everything that is derived from the journal, and its checkpoints. */
public final class Index implements Closeable {
    static final RowType<byte[]> BYTES =
            new RowType<>((bytes, out) -> out.bytes(bytes), Decoder::bytes, bytes -> 24 + bytes.length);

    /** Raise it when a table changes: an index of another version is rebuilt. */
    private static final int VERSION = 1;

    private static final Key CHECKPOINT = Key.of(0);

    /** Bounds the replay after a crash. */
    private static final int UNSAVED_CHANGES_MAX = 32 * 1024;

    private static final int READING_MEMORY_MIB = 4;
    private static final int OVERLAY_ROWS = 4096;

    /** The replay after a crash fits in this, so opening need not wait for H2. */
    private static final int OPENING_OVERLAY_ROWS = 32 * 1024;

    public final IndexFile file;
    public final Usages usages;
    public final Bodies bodies;
    public final Shelves shelves;
    public final Table<byte[]> items;
    public final Progress progress = new Progress();

    private final Catalog catalog;
    private final Table<byte[]> checkpoints;
    private final long unsavedBytesMax;
    private UUID store;
    private int overlayRows = OPENING_OVERLAY_ROWS;
    private long unsavedChanges;
    private long unsavedBytes;

    private Index(IndexFile file, Catalog catalog, StoreOptions options) {
        this.file = file;
        this.catalog = catalog;
        store = catalog.identity();
        unsavedBytesMax = 2L * options.segmentBytes();
        usages = new Usages(file, catalog);
        bodies = new Bodies(file, usages);
        shelves = new Shelves(file);
        items = file.table("items", BYTES);
        checkpoints = file.table("checkpoint", BYTES);
    }

    /** Opens the index at its last checkpoint, or an empty one. Throws {@link Unusable} if it has to be deleted. */
    public static Index open(Disk disk, Catalog catalog, StoreOptions options) throws IOException {
        return open(() -> new IndexFile(disk, options.indexMemoryMiB()), catalog, options);
    }

    /** The same for a stopped store, to which nothing is written. */
    public static Index forReading(Disk disk, Catalog catalog) throws IOException {
        return open(() -> IndexFile.forReading(disk, READING_MEMORY_MIB), catalog, StoreOptions.DEFAULT);
    }

    private interface Opener {
        IndexFile open() throws IOException;
    }

    private static Index open(Opener opener, Catalog catalog, StoreOptions options) throws IOException {
        IndexFile file = null;
        try {
            file = opener.open();
            var index = new Index(file, catalog, options);
            index.restore();
            return index;
        } catch (RuntimeException | AssertionError e) {
            if (file != null) {
                file.close();
            }
            if (e instanceof MVStoreException && !IndexFile.isDamage(e)) {
                throw e;
            }
            throw new Unusable(e); // H2 reads its own records unchecked, so damage there can show as anything.
        }
    }

    /** The index does not fit the journal. */
    public static final class Unusable extends RuntimeException {
        Unusable(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

    private void restore() {
        byte[] checkpoint = checkpoints.get(CHECKPOINT);
        if (checkpoint == null) {
            require(file.rowCounts().stream().allMatch(rows -> rows == 0), "it has no checkpoint");
            return;
        }
        var in = new Decoder(checkpoint);
        require(in.count() == VERSION, "it is of another version");
        store = in.uuid();
        require(catalog.isGuessed() || store.equals(catalog.identity()), "it belongs to another store");
        require(in.list(Decoder::number).equals(file.rowCounts()), "rows are missing");
        progress.decode(in);
        require(!progress.location.isBefore(catalog.reclaimedAt()), "it is older than the journal");
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** The identity of the store that it was made for. */
    public UUID store() {
        return store;
    }

    /** Notes work that a crash would have to repeat. */
    public void changed(int changes, int journalBytes) {
        unsavedChanges += changes;
        unsavedBytes += journalBytes;
    }

    public boolean hasUnsavedChanges() {
        return unsavedChanges > 0;
    }

    public void opened() {
        overlayRows = OVERLAY_ROWS;
    }

    /** Keeps memory bounded. Call it every few hundred changes. */
    public void boundMemory() {
        file.trimOverlays(overlayRows);
        if (file.needsCommit()) {
            checkpoint();
        }
    }

    /** Takes a checkpoint, or a step towards one if the overlays are too large for a single slice. */
    public void workOnCheckpoint() {
        if (file.trimOverlays(overlayRows)) {
            checkpoint();
        }
    }

    /** Whether a replay from the last checkpoint would take too long. */
    public boolean isCheckpointDue() {
        return unsavedChanges >= UNSAVED_CHANGES_MAX || unsavedBytes >= unsavedBytesMax;
    }

    /** Makes the index durable as it stands, and returns how far that is. */
    public Location checkpoint() {
        usages.save();
        checkpoints.put(CHECKPOINT, new byte[0]); // So that the counts include this row.
        var out = new Encoder(128).number(VERSION).uuid(catalog.identity());
        out.list(file.rowCounts(), (rows, list) -> list.number(rows));
        progress.encode(out);
        checkpoints.put(CHECKPOINT, out.toBytes());
        file.commit();
        unsavedChanges = 0;
        unsavedBytes = 0;
        return progress.location;
    }

    public Contents contents() {
        List<Change.AddItem> all = new ArrayList<>();
        for (Rows<byte[]> rows = items.all(); rows.next(); ) {
            all.add(new Change.AddItem(rows.key().first(), rows.value()));
        }
        return new Contents(catalog.identity(), all, shelves.summarize());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
