package dev.lanner.cluster.replica;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.ChangeCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Some of an engine's records, as one entry of the cluster's log. Every member takes it only if it is the next of the
 * present run, so an engine that has been replaced, or has lost a batch, changes nothing more.
 */
final class Batch {
    /** The entry that begins a run. */
    static final byte[] BEGINNING = {};

    /** What a batch and its bookmark add to a record, and more. */
    static final int OVERHEAD_BYTES = 256;

    private static final int TRAILER_BYTES = 4 * Long.BYTES;

    private final Encoder out = new Encoder(4096);
    private final long run;
    private final long number;
    private long bookmarkId;
    private long stagedFrom;
    private long position;

    Batch(long run, long number) {
        this.run = run;
        this.number = number;
    }

    void add(List<Change> record, long recordPosition, long spareId, long lowestStaged) {
        ChangeCodec.encode(record, out);
        position = recordPosition;
        bookmarkId = spareId;
        stagedFrom = lowestStaged;
    }

    int bytes() {
        return out.size();
    }

    /** That of its last record. */
    long position() {
        return position;
    }

    /** Nothing may be added afterwards. */
    ByteBuffer finish() {
        out.int64(bookmarkId).int64(run).int64(number).int64(stagedFrom);
        return ByteBuffer.wrap(out.toBytes());
    }

    /** The bookmark of a store that has taken this entry. */
    static Bookmark bookmarkOf(ByteBuffer entry, long term, long index) {
        var in = new Decoder(entry.slice(entry.limit() - TRAILER_BYTES, TRAILER_BYTES));
        return new Bookmark(in.int64(), term, index, in.int64(), in.int64(), in.int64());
    }

    static List<Change> changesOf(ByteBuffer entry) {
        List<Change> changes = new ArrayList<>();
        for (var in = new Decoder(entry.slice(0, entry.limit() - TRAILER_BYTES)); in.remaining() > 0; ) {
            changes.add(Change.read(in));
        }
        return changes;
    }
}
