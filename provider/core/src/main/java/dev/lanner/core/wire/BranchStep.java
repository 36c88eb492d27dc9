package dev.lanner.core.wire;

/** What a coordinator, or an operator, can do to an XA branch. The order is on the wire. */
public enum BranchStep {
    START,
    JOIN,
    RESUME,
    SUSPEND,
    END,
    /** Ends the association, and dooms the branch. */
    FAIL,
    /** The answer's value is 1, or 0 if the branch did no work and is forgotten. */
    PREPARE,
    COMMIT_ONE_PHASE,
    COMMIT,
    ROLLBACK,
    FORGET,
    FORCE_COMMIT,
    FORCE_ROLLBACK;

    /** Whether a session's work goes into the branch from here on. */
    public boolean enters() {
        return this == START || this == JOIN || this == RESUME;
    }

    public boolean leaves() {
        return this == SUSPEND || this == END || this == FAIL;
    }

    /** A commit leaves no branch to ask about, so its outcome is kept for a client that comes back. */
    public boolean commits() {
        return this == COMMIT_ONE_PHASE || this == COMMIT;
    }

    /** Whether it is about the branch's outcome, and not about which session works in it. */
    public boolean concludes() {
        return !enters() && !leaves();
    }
}
