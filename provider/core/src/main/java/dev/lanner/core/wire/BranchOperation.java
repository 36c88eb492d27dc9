package dev.lanner.core.wire;

import dev.lanner.core.bytes.Encoder;

/** XA branches. */
public sealed interface BranchOperation extends Operation {
    /**
     * One step of an XA branch. While a session is in a branch, its transacted sends and what it has {@link ConsumerOperation.Handed} go
     * there.
     *
     * @param timeoutSeconds how long a branch that this step starts may stay unprepared
     */
    record StepBranch(BranchStep step, BranchId id, int timeoutSeconds) implements BranchOperation {
        static final int TYPE = 29;

        @Override
        public void write(Encoder out) {
            id.write(out.int8(TYPE).oneOf(step));
            out.number(timeoutSeconds);
        }
    }

    /**
     * Asks for the {@link Response.Branches} whose number is above this one. An empty answer is the end.
     *
     * @param ofAllUsers has it refused for a user who would be shown only some
     */
    record ListBranches(long after, boolean ofAllUsers) implements BranchOperation, Question {
        static final int TYPE = 30;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(after).bool(ofAllUsers);
        }
    }

    /** Asks for the next {@link Response.BranchMessages} of a prepared branch. An empty answer is the end. */
    record DescribeBranch(BranchId id, int skipped) implements BranchOperation {
        static final int TYPE = 31;

        @Override
        public void write(Encoder out) {
            id.write(out.int8(TYPE));
            out.number(skipped);
        }
    }
}
