package dev.lanner.manager.engine.transaction;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus.State;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.engine.transaction.Branch.Association;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The state table of XA: what each step does to a branch in each state. A step that is out of order changes nothing. */
public final class Branches {
    private static final int BRANCHES_MAX = 100_000;
    private static final int STAND_INS_MAX = 256;

    private final PreparedBranches prepared;
    private final Queues queues;
    private final World world;
    private final Map<BranchId, Branch> open = new HashMap<>();

    public Branches(PreparedBranches prepared, Queues queues, World world) {
        this.prepared = prepared;
        this.queues = queues;
        this.world = world;
    }

    /** The sessions of one link. */
    public static final class Party {
        private final Map<BranchId, Branch> standIns = new HashMap<>();
        private final Allowance allowance;

        public Party(Allowance allowance) {
            this.allowance = allowance;
        }

        /** The action has the client say which deliveries its application has. */
        public Participant add(Permit permit, Holdings holdings, Runnable askForReceipts) {
            return new Participant(permit, holdings, askForReceipts, standIns, allowance);
        }
    }

    /**
     * Returns the answer's value.
     *
     * <p>A client that does not wait for a start is already sending the work. If that start is refused, a doomed
     * stand-in takes the work and the link's later steps, so that they cannot touch another branch with the same id.
     *
     * @param withCommit makes any other change that belongs in the record of a commit that has work
     */
    public long take(BranchOperation.StepBranch step, boolean awaited, Participant by, Runnable withCommit) {
        try {
            return decide(step, by, withCommit);
        } catch (LannerException refusal) {
            if (!awaited && step.step().enters() && by.active() == null) {
                if (by.standIns.size() >= STAND_INS_MAX) {
                    throw Decoder.malformed("the client has left " + STAND_INS_MAX + " refused branches unfinished");
                }
                Branch standIn = add(by.standIns, step, by);
                standIn.doom(refusal);
                standIn.associate(by, Association.ACTIVE);
            }
            throw refusal;
        }
    }

    private long decide(BranchOperation.StepBranch step, Participant by, Runnable withCommit) {
        BranchId id = step.id();
        Branch active = by.active();
        if (active != null && step.step().enters()) {
            throw outOfOrder(step, "the resource is working in branch " + active.id + ", which must end first");
        }
        Branch branch = active != null && active.id.equals(id) ? active : by.standIns.getOrDefault(id, open.get(id));
        PreparedBranch onDisk = branch == null ? prepared.find(id) : null;
        if (step.step() == BranchStep.START) {
            checkNew(id, branch != null || onDisk != null);
            world.room().check(by.isModest(), "The branch was not started");
            add(open, step, by).associate(by, Association.ACTIVE);
        } else if (branch != null) {
            by.permit.requireBranchOf(branch.owner, false, id);
            return whileOpen(step, branch, by, withCommit);
        } else if (onDisk == null) {
            throw new LannerException(
                    ErrorCode.BRANCH_NOT_FOUND,
                    "There is no branch %s. It has finished, or never began, or was rolled back by a restart before it was prepared."
                            .formatted(id));
        } else {
            whileOnDisk(step, onDisk, by.permit, withCommit);
        }
        return 0;
    }

    private void whileOnDisk(
            BranchOperation.StepBranch step, PreparedBranch branch, Permit permit, Runnable withCommit) {
        boolean forces = step.step() == BranchStep.FORCE_COMMIT || step.step() == BranchStep.FORCE_ROLLBACK;
        permit.requireBranchOf(branch.owner, true, branch.id);
        if (forces) {
            permit.requireAdministrator("force a branch's outcome");
        }
        if (branch.isRestored()
                && branch.state() == State.PREPARED
                && (step.step() == BranchStep.COMMIT || step.step() == BranchStep.ROLLBACK)) {
            // A coordinator rolls back what it does not know, and it forgets a branch that it has committed.
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Branch %s comes from a backup or a salvage, and may have been finished since, so it was left as it is. An operator decides it with 'lanner tx commit' or 'lanner tx rollback'."
                            .formatted(branch.id));
        } else if (branch.state() == State.PREPARED) {
            whilePrepared(step, branch, withCommit);
        } else {
            whileForced(step, branch);
        }
        if (forces || step.step() == BranchStep.FORGET) {
            permit.audit("branch-decided", "how", step.step(), "branch", branch.id);
        }
    }

    private long whileOpen(BranchOperation.StepBranch step, Branch branch, Participant by, Runnable withCommit) {
        Association association = branch.associationOf(by);
        switch (step.step()) {
            case JOIN -> {
                require(association == Association.NONE, step, "it is suspended on this resource, so resume it");
                checkAlive(branch, by);
                branch.associate(by, Association.ACTIVE);
            }
            case RESUME -> {
                checkAlive(branch, by);
                require(association == Association.SUSPENDED, step, "it is not suspended on this resource");
                branch.associate(by, Association.ACTIVE);
            }
            case SUSPEND -> {
                checkAlive(branch, by);
                require(association == Association.ACTIVE, step, "this resource is not working in it");
                branch.associate(by, Association.SUSPENDED);
            }
            case END -> {
                checkAlive(branch, by);
                require(association != Association.NONE, step, "this resource is not associated with it");
                branch.associate(by, Association.NONE);
            }
            case FAIL -> {
                require(association != Association.NONE, step, "this resource is not associated with it");
                branch.release(by);
                branch.doom(new LannerException(ErrorCode.ROLLED_BACK, "Its work was ended as failed."));
            }
            case PREPARE -> {
                checkReady(step, branch, by);
                boolean readOnly = branch.work.isEmpty();
                if (!readOnly) {
                    prepared.add(PreparedBranch.prepare(branch, queues, world));
                }
                branch.finish();
                return readOnly ? 0 : 1;
            }
            case COMMIT_ONE_PHASE -> {
                checkReady(step, branch, by);
                boolean hasWork = !branch.work.isEmpty();
                branch.work.commit(() -> {
                    branch.finish();
                    if (hasWork) {
                        withCommit.run();
                    }
                });
            }
            case ROLLBACK -> rollBack(branch, by);
            case START, COMMIT, FORGET, FORCE_COMMIT, FORCE_ROLLBACK -> throw outOfOrder(step, "it is not prepared");
        }
        return 0;
    }

    private void whilePrepared(BranchOperation.StepBranch step, PreparedBranch branch, Runnable withCommit) {
        switch (step.step()) {
            case COMMIT ->
                branch.messages.commit(() -> {
                    prepared.remove(branch);
                    withCommit.run();
                });
            case ROLLBACK -> branch.messages.rollBack(() -> prepared.remove(branch));
            case FORCE_COMMIT -> branch.messages.commit(() -> branch.force(State.FORCED_COMMIT));
            case FORCE_ROLLBACK -> branch.messages.rollBack(() -> branch.force(State.FORCED_ROLLBACK));
            default -> throw outOfOrder(step, "it is prepared, and waits for a two-phase commit or a rollback");
        }
    }

    private void whileForced(BranchOperation.StepBranch step, PreparedBranch branch) {
        boolean committed = branch.state() == State.FORCED_COMMIT;
        String decision = committed ? "committed" : "rolled back";
        switch (step.step()) {
            case FORGET -> prepared.remove(branch);
            case COMMIT, COMMIT_ONE_PHASE, ROLLBACK, FORCE_COMMIT, FORCE_ROLLBACK ->
                throw new LannerException(
                        committed ? ErrorCode.BRANCH_FORCED_COMMIT : ErrorCode.BRANCH_FORCED_ROLLBACK,
                        "An operator has already %s branch %s. It is listed until it is forgotten."
                                .formatted(decision, branch.id));
            default -> throw outOfOrder(step, "an operator has " + decision + " it");
        }
    }

    private void checkNew(BranchId id, boolean known) {
        if (known) {
            throw new LannerException(
                    ErrorCode.BRANCH_EXISTS,
                    "Branch %s exists already, and was left as it is. Join it, or use a new Xid.".formatted(id));
        }
        if (open.size() + prepared.size() >= BRANCHES_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The branch was not started: the limit is %d unfinished ones. See 'lanner tx list'."
                            .formatted(BRANCHES_MAX));
        }
    }

    /** A resource that hears of a rollback is free for other work. */
    private static void checkAlive(Branch branch, Participant by) {
        LannerException doom = branch.work.doom();
        if (doom != null) {
            branch.release(by);
            throw branch.rolledBack(doom);
        }
    }

    private static void checkReady(BranchOperation.StepBranch step, Branch branch, Participant by) {
        require(branch.isIdle() || branch.work.doom() != null, step, "a resource has not ended its work in it");
        try {
            branch.work.check();
        } catch (LannerException cause) {
            rollBack(branch, by);
            throw branch.rolledBack(cause);
        }
    }

    private static void rollBack(Branch branch, Participant by) {
        branch.release(by);
        branch.doom(new LannerException(ErrorCode.ROLLED_BACK, "Its coordinator asked for that."));
        branch.finish();
    }

    private Branch add(Map<BranchId, Branch> to, BranchOperation.StepBranch step, Participant by) {
        Consumer<Branch> remove = gone -> to.remove(gone.id, gone);
        var branch =
                new Branch(step.id(), by.permit.branchOwner(), step.timeoutSeconds() * 1000L, queues, world, remove);
        to.put(branch.id, branch);
        return branch;
    }

    private static void require(boolean inOrder, BranchOperation.StepBranch step, String otherwise) {
        if (!inOrder) {
            throw outOfOrder(step, otherwise);
        }
    }

    private static LannerException outOfOrder(BranchOperation.StepBranch step, String cause) {
        return new LannerException(
                ErrorCode.BRANCH_OUT_OF_ORDER,
                "%s was refused for branch %s, and changed nothing: %s.".formatted(step.step(), step.id(), cause));
    }
}
