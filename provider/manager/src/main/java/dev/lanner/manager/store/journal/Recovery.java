package dev.lanner.manager.store.journal;

import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;

/** Finds the journal's end after a stop of any kind, and tells a torn tail from damage. */
public final class Recovery {
    private static final Logger LOG = System.getLogger(Recovery.class.getName());
    private static final String SET_ASIDE_PREFIX = Disk.PREFIX + "torn-";
    private static final int SET_ASIDE_FILES_MAX = 3;
    private static final int SET_ASIDE_BYTES_MAX = 1024 * 1024;
    private static final int COPY_BYTES = 64 * 1024;

    private final Disk disk;
    private final Catalog catalog;
    private final SegmentFiles files;
    private final BatchReader reader;
    private final Location knownFlushed;

    /** The valid batches at the start of a segment. */
    private record Prefix(int end, int flushed, int epoch, boolean complete, boolean sealed) {}

    /** @param knownFlushed how far the journal is known, from elsewhere, to have been on disk */
    public Recovery(Catalog catalog, SegmentFiles files, Location knownFlushed) {
        this.disk = files.disk();
        this.catalog = catalog;
        this.files = files;
        this.reader = new BatchReader(files, COPY_BYTES);
        this.knownFlushed = knownFlushed;
    }

    /** Everything before the returned tail is on disk. */
    public Tail run() throws IOException {
        if (knownFlushed.segment() > 0 && catalog.covering(knownFlushed.segment()) == null) {
            throw Damage.of(disk, Manifest.FILE, "is older than the index");
        }
        Segment segment = catalog.nextOrNew(Math.max(0, knownFlushed.segment() - 1));
        Prefix prefix = scan(segment);
        while (prefix.complete()) {
            rewriteUnconfirmed(segment, prefix);
            segment = catalog.nextOrNew(segment.number());
            prefix = scan(segment);
        }
        return examineRest(segment, prefix);
    }

    private Prefix scan(Segment segment) throws IOException {
        var prefix = new Prefix(0, 0, 0, false, true);
        while (!prefix.complete()) {
            int offset = prefix.end();
            BatchHeader header = reader.header(segment, offset, BatchReader.WHOLE);
            if (header == null || header.epoch() < prefix.epoch()) {
                break;
            }
            // What is indexed already is checked when it is read, so one bad body does not close the whole store.
            if (!wasFlushed(segment, offset) && reader.payload(segment, offset, BatchReader.WHOLE, header) == null) {
                break;
            }
            boolean sealing = header.payloadBytes() == 0 && header.flushed() == offset;
            prefix =
                    new Prefix(offset + header.span(segment), header.flushed(), header.epoch(), header.last(), sealing);
        }
        return prefix;
    }

    /** Looks beyond the valid batches for proof that more had been flushed, and for the remains of a torn write. */
    private Tail examineRest(Segment segment, Prefix prefix) throws IOException {
        int end = prefix.end();
        if (wasFlushed(segment, end) || hasWrittenSuccessor(segment)) {
            throw Damage.at(disk, segment, end);
        }
        int epoch = prefix.epoch();
        int tornEnd = end;
        long size = disk.size(segment.fileName());
        for (int offset = end; offset < size; offset += BatchHeader.BLOCK_BYTES) {
            BatchHeader header = reader.header(segment, offset, BatchReader.WHOLE);
            if (header != null && header.epoch() >= prefix.epoch()) {
                if (header.flushed() > end) {
                    throw Damage.at(disk, segment, end);
                }
                epoch = Math.max(epoch, header.epoch());
                tornEnd = offset + header.span(segment);
            }
        }
        rewriteUnconfirmed(segment, prefix);
        if (tornEnd > end) {
            setAside(segment, end, tornEnd - end);
        }
        return new Tail(segment, end, epoch + 1, prefix.sealed() && tornEnd == end);
    }

    private boolean wasFlushed(Segment segment, int offset) {
        return new Location(segment.number(), offset).isBefore(knownFlushed);
    }

    /** A segment is flushed to its last batch before the next one is written. */
    private boolean hasWrittenSuccessor(Segment segment) throws IOException {
        for (Segment later : catalog.after(segment.number())) {
            if (reader.header(later, 0, BatchHeader.BYTES) != null) {
                return true;
            }
        }
        return false;
    }

    /** After a failed sync the cache may show bytes that the disk lacks, and only a new write makes them dirty again. */
    private void rewriteUnconfirmed(Segment segment, Prefix prefix) throws IOException {
        if (prefix.end() == 0) {
            return;
        }
        byte[] buffer = new byte[COPY_BYTES];
        try (DiskFile file = disk.open(segment.fileName())) {
            for (int offset = prefix.flushed(); offset < prefix.end(); offset += COPY_BYTES) {
                int length = file.read(offset, buffer, 0, Math.min(COPY_BYTES, prefix.end() - offset));
                file.write(offset, buffer, 0, length);
            }
            file.sync();
        }
    }

    private void setAside(Segment segment, int offset, int tornBytes) throws IOException {
        String copy = "There was no room for a copy.";
        if (disk.freeBytes() > 2L * SET_ASIDE_BYTES_MAX) {
            List<String> older = disk.list().stream()
                    .filter(name -> name.startsWith(SET_ASIDE_PREFIX))
                    .sorted()
                    .toList();
            for (int i = 0; i <= older.size() - SET_ASIDE_FILES_MAX; i++) {
                disk.delete(older.get(i));
            }
            String name = String.format(Locale.ROOT, "%s%010d-%010d", SET_ASIDE_PREFIX, segment.number(), offset);
            byte[] bytes = new byte[Math.min(tornBytes, SET_ASIDE_BYTES_MAX)];
            int length = files.read(segment.file(), offset, bytes, 0, bytes.length);
            try (DiskFile file = disk.create(name)) {
                file.write(0, bytes, 0, length);
            }
            copy = "A copy of " + length + " bytes is in " + name + ", which may be deleted.";
        }
        LOG.log(
                Level.WARNING,
                "The last write to " + segment.fileName() + " in " + disk.describe() + " was cut short. Its "
                        + tornBytes + " bytes at offset " + offset + " were never confirmed and are left out. " + copy);
    }
}
