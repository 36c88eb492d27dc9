package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * An XA branch that waits for its coordinator.
 *
 * @param number rises with each prepare, and orders a list
 * @param ageMillis time since it was prepared
 */
public record BranchStatus(BranchId id, long number, State state, long ageMillis, int sends, int receives) {
    static BranchStatus read(Decoder in) {
        return new BranchStatus(
                BranchId.read(in), in.number(), in.oneOf(State.values()), in.number(), in.count(), in.count());
    }

    void write(Encoder out) {
        id.write(out);
        out.number(number).oneOf(state).number(ageMillis).number(sends).number(receives);
    }

    /** A forced branch was decided by an operator, and is listed until it is forgotten. The order is on disk. */
    public enum State {
        PREPARED,
        FORCED_COMMIT,
        FORCED_ROLLBACK
    }
}
