package dev.lanner.manager.store.index;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.h2.RowType;

/**
 * Where a body's bytes are.
 *
 * @param references the number of entries that name it
 */
public record BodyRow(long file, int offset, int length, int checksum, int references) {
    public static final RowType<BodyRow> TYPE = new RowType<>(BodyRow::encode, BodyRow::decode, row -> 40);

    public BodyRow withReferences(int count) {
        return new BodyRow(file, offset, length, checksum, count);
    }

    private void encode(Encoder out) {
        out.number(file).number(offset).number(length).int32(checksum).number(references);
    }

    private static BodyRow decode(Decoder in) {
        return new BodyRow(in.number(), in.count(), in.count(), in.int32(), in.count());
    }
}
