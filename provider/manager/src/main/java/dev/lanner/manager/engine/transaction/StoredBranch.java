package dev.lanner.manager.engine.transaction;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;

/**
 * A prepared branch as its item holds it.
 *
 * @param number tells its entries from those of other branches
 */
public record StoredBranch(
        BranchId id,
        String owner,
        long number,
        long preparedAt,
        int sends,
        int receives,
        BranchStatus.State state,
        boolean restored) {
    public static StoredBranch read(Decoder in) {
        return new StoredBranch(
                BranchId.read(in),
                in.text(),
                in.number(),
                in.number(),
                in.count(),
                in.count(),
                in.oneOf(BranchStatus.State.values()),
                in.remaining() > 0 && in.bool());
    }

    public void write(Encoder out) {
        id.write(out);
        out.text(owner)
                .number(number)
                .number(preparedAt)
                .number(sends)
                .number(receives)
                .oneOf(state)
                .bool(restored);
    }

    /** As it goes into a copy of the store. */
    public StoredBranch inCopy() {
        return new StoredBranch(id, owner, number, preparedAt, sends, receives, state, true);
    }
}
