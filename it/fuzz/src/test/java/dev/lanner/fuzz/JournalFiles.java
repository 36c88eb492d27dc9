package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;
import static dev.lanner.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.MemoryDisk;
import dev.lanner.manager.store.journal.Batch;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Checksum;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.JournalScan;
import dev.lanner.manager.store.journal.Location;
import dev.lanner.manager.store.journal.LostManifest;
import dev.lanner.manager.store.journal.Recovery;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.journal.SegmentFiles;
import dev.lanner.manager.store.journal.Tail;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A manifest and a segment with any fields, but with the right checksums, laid out as {@code docs/store-format.md} says.
 * The input is the length of the manifest's fields, those fields, and batches. A batch is a byte of {@link #PADDED} and
 * {@link #TORN}, the true length of its payload, the header's fields, and the payload.
 */
final class JournalFiles implements Target {
    private static final long SALT = 77;
    private static final int PADDED = 1;
    private static final int TORN = 2;
    private static final int HEADER_FIELD_BYTES = 13;
    private static final int BLOCK_BYTES = 4096;
    private static final int BATCHES_MAX = 8;
    private static final ErrorCode[] REFUSALS = {ErrorCode.STORE_DAMAGED, ErrorCode.UNSUPPORTED_VERSION};

    @Override
    public List<byte[]> seeds() {
        var live = manifest(Location.START);
        batch(live, PADDED, 1, 0, false);
        batch(live, PADDED, 1, BLOCK_BYTES, false);
        batch(live, PADDED | TORN, 2, BLOCK_BYTES, false);
        var compacted = manifest(new Location(0, 1));
        batch(compacted, 0, 0, 0, false);
        batch(compacted, 0, 0, 0, true);
        return List.of(live.toBytes(), compacted.toBytes());
    }

    @Override
    public boolean check(byte[] input) throws IOException {
        var disk = new MemoryDisk();
        if (unlessRefused(() -> write(new Decoder(input), disk), ErrorCode.MALFORMED) == null) {
            return false;
        }
        try (var files = new SegmentFiles(disk)) {
            scan(LostManifest.guess(files, batch -> 0), files);
            Catalog listed = unlessRefused(unchecked(() -> Catalog.asListed(disk)), REFUSALS);
            if (listed == null) {
                return false;
            }
            boolean losesRecords = scan(listed, files);
            Tail tail = unlessRefused(
                    unchecked(() -> new Recovery(Catalog.open(disk), files, Location.START).run()), REFUSALS);
            require(tail == null || tail.offset() >= 0, "Writing would resume before the start of the file");
            return tail != null && !losesRecords;
        }
    }

    @Override
    public long fixedBytesMax() {
        return 16 << 20;
    }

    private static boolean scan(Catalog catalog, SegmentFiles files) throws IOException {
        List<Gap> gaps = new ArrayList<>();
        new JournalScan(catalog, files, Location.START).run(new JournalScan.Listener() {
            @Override
            public void batch(Segment segment, int offset, Batch batch) {
                require(batch.span() > batch.payload().remaining(), "A batch overlaps the next");
            }

            @Override
            public void gap(Gap gap) {
                require(gap.offset() >= 0 && gap.bytes() >= 0, "A gap is negative");
                gaps.add(gap);
            }
        });
        return gaps.stream().anyMatch(Gap::losesRecords);
    }

    private static Encoder manifest(Location compactedAt) {
        var fields = new Encoder(64).int32(Catalog.FORMAT).uuid(Valid.GUID).number(2);
        Location.START.encode(fields);
        compactedAt.encode(
                fields.number(1).number(1).number(1).number(1).int64(SALT).number(0));
        return new Encoder(256).bytes(fields.toBytes());
    }

    private static void batch(Encoder out, int flags, int epoch, int flushed, boolean last) {
        out.int8(flags).int8(1).int32(epoch).int32(flushed).int32(1).bool(last).int8('p');
    }

    private static Disk write(Decoder in, Disk disk) {
        byte[] fields = in.bytes();
        var manifest = new Encoder(64).raw("LNNR".getBytes(UTF_8)).raw(fields);
        manifest.int32(Checksum.of(manifest.array(), 0, manifest.size()));
        var segment = new Encoder(BLOCK_BYTES);
        for (int i = 0; i < BATCHES_MAX && in.remaining() > 0; i++) {
            int flags = in.int8();
            int length = in.int8();
            int offset = segment.size();
            segment.int64(SALT).raw(in.raw(HEADER_FIELD_BYTES), 0, HEADER_FIELD_BYTES);
            byte[] payload = in.raw(length);
            segment.int32(Checksum.of(payload, 0, length) ^ (flags & TORN));
            segment.int32(Checksum.of(segment.array(), offset, segment.size() - offset) ^ offset)
                    .raw(payload, 0, length);
            int padding = (flags & PADDED) * (-segment.size() & (BLOCK_BYTES - 1));
            segment.raw(new byte[padding], 0, padding);
        }
        put(disk, Disk.MANIFEST, manifest.toBytes());
        put(disk, Segment.fileName(1), segment.toBytes());
        return disk;
    }

    static void put(Disk disk, String name, byte[] bytes) {
        try (DiskFile file = disk.create(name)) {
            file.write(0, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Reading<T> {
        T run() throws IOException;
    }

    private static <T> Supplier<T> unchecked(Reading<T> reading) {
        return () -> {
            try {
                return reading.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
