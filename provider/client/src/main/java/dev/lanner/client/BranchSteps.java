package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.Enlistment;
import dev.lanner.client.protocol.SessionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes one session's XA steps. The queue manager decides what each step does. The usual start, join and end, which it
 * is sure to take, travel with the work; every other step waits for its answer.
 */
final class BranchSteps {
    /** A session that leaves more than this many branches unfinished stops keeping track of them. */
    private static final int BEGUN_MAX = 256;

    private final Caller caller;
    private final SessionState session;
    private final Enlistment enlistment;
    private final List<BegunBranch> begun = new ArrayList<>();

    private final Map<BranchId, Optional<LannerException>> endedByClose = new ConcurrentHashMap<>();

    /** The first start on a link waits, so that an Xid left from before a crash is refused at once. */
    private long linkOfLastStart;

    BranchSteps(Caller caller) {
        this.caller = caller;
        session = caller.session;
        enlistment = session.enlistment();
    }

    /** Returns the answer's value. */
    long take(BranchOperation.StepBranch step) {
        BegunBranch known = BegunBranch.find(caller.connection.manager(), step.id());
        if (isUsual(step.step()) && caller.exchange.get(() -> takeUnawaited(step, known))) {
            return 0;
        }
        LannerException rolledBack = known == null ? null : known.catchUpFor(caller);
        return caller.exchange.get(() -> {
            LannerException cause = enlistment.wasCutFrom(step.id()) ? Enlistment.wasCut(step.id()) : rolledBack;
            return cause != null && presumesOpenBranch(step.step())
                    ? answerRolledBack(step, known, cause)
                    : takeAwaited(step, known);
        });
    }

    /** The session is closing, and leaves its work to the coordinator. Needs the lock. */
    void endAll(long deadline) {
        for (BranchId id : enlistment.associations()) {
            LannerException failure = enlistment.wasCutFrom(id)
                    ? Enlistment.wasCut(id)
                    : caller.settle(
                            session.step(new BranchOperation.StepBranch(BranchStep.END, id, 0), false), deadline);
            enlistment.leave(id, false);
            endedByClose.put(id, Optional.ofNullable(failure));
        }
        List.copyOf(begun).forEach(branch -> branch.outliveOwner(deadline));
        begun.clear();
    }

    /** Gives the coordinator the outcome of the {@code end} that closing the session made in its place. */
    void endAfterClose(BranchId id) {
        Optional<LannerException> outcome = endedByClose.remove(id);
        if (outcome == null) {
            throw new LannerException(
                    ErrorCode.BRANCH_OUT_OF_ORDER, "This resource is not associated with branch " + id + ".");
        }
        if (outcome.isPresent()) {
            throw Caller.rethrown(outcome.get());
        }
    }

    private static boolean isUsual(BranchStep step) {
        return step == BranchStep.START || step == BranchStep.JOIN || step == BranchStep.END;
    }

    private static boolean presumesOpenBranch(BranchStep step) {
        return step != BranchStep.START && step != BranchStep.COMMIT && step != BranchStep.FORGET;
    }

    private boolean takeUnawaited(BranchOperation.StepBranch step, @Nullable BegunBranch known) {
        BranchId id = step.id();
        BegunBranch branch = null;
        if (caller.isClosed() || !session.hasRoomToSend()) {
            return false;
        } else if (step.step() == BranchStep.START) {
            boolean usual = enlistment.active() == null && caller.connection.isOnLink(linkOfLastStart);
            branch = usual && hasRoomToBegin() ? begin(step) : null;
        } else if (known != null && known.needsNoAnswerFor(caller)) {
            boolean inOrder =
                    step.step() == BranchStep.END ? id.equals(enlistment.active()) : enlistment.active() == null;
            branch = inOrder ? known : null;
        }
        if (branch == null) {
            return false;
        }
        branch.sentUnawaited(step.step(), session.step(step, true));
        if (step.step() == BranchStep.END) {
            enlistment.leave(id, false);
        } else {
            session.enter(id);
        }
        return true;
    }

    private long takeAwaited(BranchOperation.StepBranch step, @Nullable BegunBranch known) {
        BranchStep kind = step.step();
        long started = System.nanoTime();
        caller.awaitUntil(caller.connection::isUp, caller.deadlineFrom(started));
        if (known != null && (kind == BranchStep.PREPARE || kind == BranchStep.COMMIT_ONE_PHASE)) {
            known.startDeciding();
        }
        long link = caller.connection.links();
        Call call = session.step(kindOfCall(kind, known), step, false);
        stopWorking(step);
        LannerException failure = caller.settle(call, caller.deadlineFrom(started));
        if (failure != null) {
            failed(step, known, failure.code());
            throw Caller.rethrown(failure);
        }
        if (kind.enters()) {
            entered(step, known, link);
        } else if (known != null && !kind.leaves() && !(kind == BranchStep.PREPARE && call.value() != 0)) {
            known.remove();
        }
        return call.value();
    }

    /**
     * A commit's outcome is learnt on the next link: recovery has nothing to say about a one-phase commit, and comes to
     * any other only after minutes. One that took no effect is sent again, unless its work may have gone with the link.
     */
    private Call.Kind kindOfCall(BranchStep step, @Nullable BegunBranch known) {
        if (!step.commits()) {
            return Call.Kind.BRANCH_STEP;
        }
        boolean hasWorkOnLink = step == BranchStep.COMMIT_ONE_PHASE && known != null && known.sharesLinkWith(caller);
        return hasWorkOnLink ? Call.Kind.COMMIT : Call.Kind.CHANGE;
    }

    /** The session leaves the branch as the step goes out, because another thread may work while this one waits. */
    private void stopWorking(BranchOperation.StepBranch step) {
        BranchId id = step.id();
        switch (step.step()) {
            case SUSPEND -> {
                if (id.equals(enlistment.active())) {
                    enlistment.suspend(id);
                }
            }
            case END -> enlistment.leave(id, false);
            case FAIL -> enlistment.leave(id, true);
            case ROLLBACK -> {
                enlistment.leave(id, true);
                enlistment.rolledBack(id);
            }
            default -> {}
        }
        caller.exchange.signal();
    }

    private void entered(BranchOperation.StepBranch step, @Nullable BegunBranch known, long link) {
        caller.checkOpen(); // A close that has started would not end this association.

        if (!caller.connection.isOnLink(link)) {
            throw Enlistment.wasCut(step.id());
        }
        if (step.step() == BranchStep.START) {
            if (known != null) {
                known.remove(); // An earlier branch with this id, which the queue manager no longer has.
            }
            if (!hasRoomToBegin()) {
                begun.forEach(BegunBranch::remove); // Every step so far has been answered.
                begun.clear();
            }
            begin(step);
            linkOfLastStart = link;
        }
        session.enter(step.id());
    }

    private void failed(BranchOperation.StepBranch step, @Nullable BegunBranch known, ErrorCode code) {
        boolean rolledBack = code == ErrorCode.ROLLED_BACK || code == ErrorCode.BRANCH_TIMED_OUT;
        if (rolledBack) {
            enlistment.leave(step.id(), true);
            session.giveBack(); // So that what was rolled back comes before it.
        }
        if (code == ErrorCode.OUTCOME_UNKNOWN && step.step().enters() && caller.connection.isUp()) {
            // The queue manager may yet put the session in the branch, and the coordinator will never end that.
            session.step(new BranchOperation.StepBranch(BranchStep.FAIL, step.id(), 0), true);
        }
        if (known != null && step.step().concludes()) {
            known.remove();
        }
    }

    /** Needs no answer: the queue manager, which may be away, has rolled the branch back already. */
    private long answerRolledBack(BranchOperation.StepBranch step, @Nullable BegunBranch known, LannerException cause) {
        BranchStep kind = step.step();
        boolean finishes = kind.concludes();
        if (finishes && known != null && known.isKnownToHaveStarted() && caller.connection.isUp()) {
            session.step(new BranchOperation.StepBranch(BranchStep.ROLLBACK, step.id(), 0), true);
        } else if (enlistment.isAssociatedWith(step.id()) && !enlistment.wasCutFrom(step.id())) {
            session.step(new BranchOperation.StepBranch(BranchStep.FAIL, step.id(), 0), true);
        }
        enlistment.leave(step.id(), true);
        if (finishes) {
            enlistment.rolledBack(step.id());
            if (known != null) {
                known.remove();
            }
        }
        if (kind == BranchStep.ROLLBACK || kind == BranchStep.FAIL) {
            return 0;
        }
        throw cause;
    }

    private boolean hasRoomToBegin() {
        begun.removeIf(branch -> !branch.isListed());
        return begun.size() < BEGUN_MAX;
    }

    private @Nullable BegunBranch begin(BranchOperation.StepBranch start) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(start.timeoutSeconds());
        BegunBranch branch = BegunBranch.add(start.id(), caller, deadline);
        if (branch != null) {
            begun.add(branch);
        }
        return branch;
    }
}
