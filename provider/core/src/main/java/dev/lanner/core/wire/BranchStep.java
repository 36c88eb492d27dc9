package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;

/** What a coordinator, or an operator, can do to an XA branch. */
public enum BranchStep {
    START(1),
    JOIN(2),
    RESUME(3),
    SUSPEND(4),
    END(5),
    /** Ends the association, and dooms the branch. */
    FAIL(6),
    /** The answer's value is 1, or 0 if the branch did no work and is forgotten. */
    PREPARE(7),
    COMMIT_ONE_PHASE(8),
    COMMIT(9),
    ROLLBACK(10),
    FORGET(11),
    FORCE_COMMIT(12),
    FORCE_ROLLBACK(13);

    private static final BranchStep[] ALL = values();

    final int code;

    BranchStep(int code) {
        this.code = code;
    }

    /** Whether a session's work goes into the branch from here on. */
    public boolean enters() {
        return this == START || this == JOIN || this == RESUME;
    }

    public boolean leaves() {
        return this == SUSPEND || this == END || this == FAIL;
    }

    static BranchStep read(Decoder in) {
        int code = in.int8();
        for (BranchStep step : ALL) {
            if (step.code == code) {
                return step;
            }
        }
        throw Decoder.malformed("no step of a branch has code " + code);
    }
}
