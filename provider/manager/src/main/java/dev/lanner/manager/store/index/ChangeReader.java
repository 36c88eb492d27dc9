package dev.lanner.manager.store.index;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.ChangeCodec;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.journal.Batch;
import dev.lanner.manager.store.journal.Checksum;
import dev.lanner.manager.store.journal.CompactedWriter;
import java.io.IOException;

/** Walks through the changes of a batch, without copying the bodies. */
public final class ChangeReader {
    private final Batch batch;
    private final Decoder in;
    private final int payloadStart;
    private int changeStart;

    /** Receives one call for each change. */
    public interface Visitor {
        void addBody(long id, BodyRow body) throws IOException;

        void abandonBody(long id);

        void addEntry(Entry entry) throws IOException;

        void removeEntry(long id, long shelf, long key) throws IOException;

        void addItem(long id, byte[] bytes) throws IOException;

        void removeItem(long id) throws IOException;
    }

    public ChangeReader(Batch batch) {
        this.batch = batch;
        in = new Decoder(batch.payload());
        payloadStart = in.position();
    }

    public Batch batch() {
        return batch;
    }

    public boolean hasNext() {
        return in.remaining() > 0;
    }

    /** Visits the next change of this batch, which is in the file with this number. */
    public void next(long file, Visitor visitor) throws IOException {
        changeStart = in.position();
        int kind = in.int8();
        switch (kind) {
            case ChangeCodec.ADD_BODY -> visitor.addBody(in.number(), locateBody(file));
            case ChangeCodec.ABANDON_BODY -> visitor.abandonBody(in.number());
            case ChangeCodec.ADD_ENTRY -> visitor.addEntry(ChangeCodec.decodeEntry(in));
            case ChangeCodec.REMOVE_ENTRY -> visitor.removeEntry(in.number(), in.number(), in.number());
            case ChangeCodec.ADD_ITEM -> visitor.addItem(in.number(), in.bytes());
            case ChangeCodec.REMOVE_ITEM -> visitor.removeItem(in.number());
            default -> throw ChangeCodec.unknown(kind);
        }
    }

    /** Copies the next change, in place of visiting it. */
    public void passTo(Encoder out) {
        changeStart = in.position();
        ChangeCodec.decode(in);
        out.raw(batch.payload().array(), changeStart, changeBytes());
    }

    /** The size of the change that is being visited. */
    public int changeBytes() {
        return in.position() - changeStart;
    }

    public void copyChangeTo(CompactedWriter out) throws IOException {
        out.add(batch.payload().array(), changeStart, changeBytes());
    }

    /** The bytes of the payload that have been read. */
    int consumed() {
        return in.position() - payloadStart;
    }

    void skip(int bytes) {
        in.skip(bytes);
    }

    private BodyRow locateBody(long file) {
        int length = in.count();
        int start = in.position();
        in.skip(length);
        int checksum = Checksum.of(batch.payload().array(), start, length);
        return new BodyRow(file, start + batch.shift(), length, checksum, 0);
    }
}
