package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;

/**
 * The list of the journal's files.
 *
 * @param nextFile no file of this number or above has ever been listed
 * @param reclaimedAt the journal is whole from here on, so an index that stops before it cannot catch up
 * @param segments in order; those after the one being written are spares
 */
record Manifest(UUID identity, long nextFile, Location reclaimedAt, List<Segment> segments) {
    static final String FILE = Disk.MANIFEST;
    static final String DRAFT = FILE + ".new";

    private static final int MAGIC = 0x4C4E4E52; // "LNNR"
    static final int VERSION = 1;

    /** Every version begins with the magic and the version, and ends with the checksum. */
    static Manifest read(Disk disk) throws IOException {
        byte[] bytes;
        try (DiskFile file = disk.open(FILE)) {
            bytes = new byte[Math.toIntExact(file.size())];
            file.read(0, bytes, 0, bytes.length);
        }
        int end = bytes.length - Integer.BYTES;
        var in = new Decoder(bytes);
        if (end < 2 * Integer.BYTES
                || in.int32() != MAGIC
                || ByteBuffer.wrap(bytes).getInt(end) != Checksum.of(bytes, 0, end)) {
            throw Damage.of(disk, FILE, "does not match its checksum");
        }
        int version = in.int32();
        if (version != VERSION) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_VERSION,
                    "The store in " + disk.describe() + " has format " + version + ", but this Lanner reads format "
                            + VERSION + ". Nothing was changed. Open it with a newer Lanner.");
        }
        try {
            return new Manifest(in.uuid(), in.number(), Location.decode(in), in.list(Segment::decode)).checked();
        } catch (LannerException malformed) {
            throw Damage.unreadable(disk, FILE, malformed);
        }
    }

    /** Segments are searched by number, and a file from {@code nextFile} on would be overwritten. */
    private Manifest checked() {
        long previous = 0;
        for (Segment segment : segments) {
            boolean inOrder = previous < segment.firstNumber()
                    && segment.firstNumber() <= segment.number()
                    && segment.number() < Long.MAX_VALUE;
            if (!inOrder || segment.file() < 0 || segment.file() >= nextFile) {
                throw Decoder.malformed("segment " + segment.number() + " is out of order, or has an impossible file");
            }
            previous = segment.number();
        }
        return this;
    }

    /** The rename is the one step that commits. */
    void write(Disk disk) throws IOException {
        var out = new Encoder(1024).int32(MAGIC).int32(VERSION).uuid(identity).number(nextFile);
        reclaimedAt.encode(out);
        out.list(segments, Segment::encode);
        out.int32(Checksum.of(out.array(), 0, out.size()));
        try (DiskFile file = disk.create(DRAFT)) {
            file.write(0, out.array(), 0, out.size());
            file.sync();
        }
        disk.rename(DRAFT, FILE);
        disk.syncDirectory();
    }
}
