package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * An XA branch that waits for its coordinator.
 *
 * @param number rises with each prepare, and orders a list
 * @param ageMillis time since it was prepared
 * @param restored whether it comes from a backup or a salvage, so that only an operator can decide it
 */
public record BranchStatus(
        BranchId id, long number, State state, long ageMillis, int sends, int receives, boolean restored) {
    /** One that was prepared in this very store. */
    public BranchStatus(BranchId id, long number, State state, long ageMillis, int sends, int receives) {
        this(id, number, state, ageMillis, sends, receives, false);
    }

    static BranchStatus read(Decoder in) {
        return new BranchStatus(
                BranchId.read(in),
                in.number(),
                in.oneOf(State.values()),
                in.number(),
                in.count(),
                in.count(),
                in.bool());
    }

    void write(Encoder out) {
        id.write(out);
        out.number(number)
                .oneOf(state)
                .number(ageMillis)
                .number(sends)
                .number(receives)
                .bool(restored);
    }

    /** A forced branch was decided by an operator, and is listed until it is forgotten. The order is on disk. */
    public enum State {
        PREPARED,
        FORCED_COMMIT,
        FORCED_ROLLBACK
    }
}
