package dev.lanner.manager.store.index;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.journal.Location;

/** How far the index has come. A checkpoint commits this together with the rows. */
public final class Progress {
    /** Of the first batch that is not wholly applied. */
    public Location location = Location.START;

    /** The bytes of that batch's payload that are applied. One record can dirty more pages than memory holds. */
    public int appliedBytes;

    /** The highest id in any change. */
    public long lastId;

    /** The rows reflect every compacted file up to this number. */
    public long adoptedFile;

    void encode(Encoder out) {
        location.encode(out);
        out.number(appliedBytes).number(lastId).number(adoptedFile);
    }

    void decode(Decoder in) {
        location = Location.decode(in);
        appliedBytes = in.count();
        lastId = in.number();
        adoptedFile = in.number();
    }
}
