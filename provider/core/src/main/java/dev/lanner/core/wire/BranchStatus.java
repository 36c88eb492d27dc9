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
        return new BranchStatus(BranchId.read(in), in.number(), State.read(in), in.number(), in.count(), in.count());
    }

    void write(Encoder out) {
        id.write(out);
        state.write(out.number(number));
        out.number(ageMillis).number(sends).number(receives);
    }

    /** A forced branch was decided by an operator, and is listed until it is forgotten. */
    public enum State {
        PREPARED(1),
        FORCED_COMMIT(2),
        FORCED_ROLLBACK(3);

        private final int code;

        State(int code) {
            this.code = code;
        }

        public static State read(Decoder in) {
            int code = in.int8();
            return switch (code) {
                case 1 -> PREPARED;
                case 2 -> FORCED_COMMIT;
                case 3 -> FORCED_ROLLBACK;
                default -> throw Decoder.malformed("no state of a branch has code " + code);
            };
        }

        public void write(Encoder out) {
            out.int8(code);
        }
    }
}
