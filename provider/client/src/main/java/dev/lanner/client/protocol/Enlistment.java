package dev.lanner.client.protocol;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's place in XA branches, and whether it may work at all. */
public final class Enlistment {
    /** The branches that the session is in or has suspended, and that a lost link has not rolled back. */
    private final Set<BranchId> alive = new HashSet<>();

    private final Set<BranchId> suspended = new HashSet<>();
    private @Nullable BranchId active;

    /** The last branch failed. A thread that does not know must not have its work committed piece by piece. */
    private @Nullable BranchId failed;

    /** The same, for a local transaction. */
    private boolean aborted;

    private @Nullable Thread knowsOfFailure;
    private final AtomicLong mark = new AtomicLong();

    /**
     * Moves whenever work that is under way would land in another transaction than the one that it was meant for, or in
     * none. Any thread may ask.
     */
    public long mark() {
        return mark.get();
    }

    public @Nullable BranchId active() {
        return active;
    }

    public boolean isAssociatedWith(BranchId branch) {
        return branch.equals(active) || suspended.contains(branch);
    }

    public List<BranchId> associations() {
        return Stream.concat(Stream.ofNullable(active), suspended.stream()).toList();
    }

    public boolean wasCutFrom(BranchId branch) {
        return isAssociatedWith(branch) && !alive.contains(branch);
    }

    /** Throws if a send or a receive on this thread could belong to a branch that has rolled back. */
    public void checkMayWork() {
        if (active != null && !alive.contains(active)) {
            throw wasCut(active);
        }
        if ((failed != null || aborted) && knowsOfFailure != Thread.currentThread()) {
            throw new LannerException(
                    ErrorCode.ROLLED_BACK,
                    "%s has failed, perhaps by a timeout, so nothing more was sent or received. Start another transaction."
                            .formatted(failed == null ? "The transaction" : "Branch " + failed));
        }
    }

    public static LannerException wasCut(BranchId branch) {
        return new LannerException(
                ErrorCode.ROLLED_BACK,
                ("The link to the queue manager was lost, so branch %s was rolled back: nothing was sent as part of it, and"
                                + " what was received will be delivered again.")
                        .formatted(branch));
    }

    /** The calling thread has itself rolled the branch back. */
    public void rolledBack(BranchId branch) {
        if (branch.equals(failed)) {
            knowsOfFailure = Thread.currentThread();
        }
    }

    /** The calling thread is about to roll a local transaction back. */
    public void abort() {
        aborted = true;
        knowsOfFailure = Thread.currentThread();
    }

    public void forgetFailure() {
        if (failed != null || aborted) {
            moveMark();
        }
        aborted = false;
        failed = null;
        knowsOfFailure = null;
    }

    public void suspend(BranchId branch) {
        leaveActive(branch);
        suspended.add(branch);
    }

    public void leave(BranchId branch, boolean hasFailed) {
        if (leaveActive(branch) && hasFailed) {
            failed = branch;
        }
        suspended.remove(branch);
        alive.remove(branch);
    }

    void moveMark() {
        mark.incrementAndGet();
    }

    void enter(BranchId branch) {
        moveMark();
        active = branch;
        suspended.remove(branch);
        alive.add(branch);
        forgetFailure();
    }

    void cut(BranchId branch) {
        alive.remove(branch);
    }

    void linkLost() {
        alive.clear();
    }

    private boolean leaveActive(BranchId branch) {
        boolean wasActive = branch.equals(active);
        if (wasActive) {
            active = null;
            moveMark();
        }
        return wasActive;
    }
}
