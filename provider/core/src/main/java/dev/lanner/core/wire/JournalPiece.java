package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.UUID;

/**
 * One piece of a backup.
 *
 * @param format the version of the store's format
 * @param store the identity in its manifest
 * @param doneBytes how much of {@code totalBytes} this piece and those before it cover
 * @param changes whole changes, as the journal holds them
 */
public record JournalPiece(int format, UUID store, long doneBytes, long totalBytes, boolean last, byte[] changes) {
    public static JournalPiece read(Decoder in) {
        return new JournalPiece(in.count(), in.uuid(), in.number(), in.number(), in.bool(), in.bytes());
    }

    public void write(Encoder out) {
        out.number(format)
                .uuid(store)
                .number(doneBytes)
                .number(totalBytes)
                .bool(last)
                .bytes(changes);
    }
}
