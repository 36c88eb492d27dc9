package dev.lanner.manager.engine.transaction;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.security.Permit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session, as XA sees it: the branch that its work goes into, and the unprepared ones that it has worked in. */
public final class Participant {
    private static final int FEW_BRANCHES = 16;

    final Permit permit;
    private final Allowance allowance;

    private final Holdings holdings;
    private final Runnable askForReceipts;
    private final Set<Branch> branches = new LinkedHashSet<>();
    private @Nullable Branch active;

    /** Shared by the sessions of a link. See {@link Branches#take}. */
    final Map<BranchId, Branch> standIns;

    /** The action has the client say which deliveries its application has. */
    Participant(
            Permit permit,
            Holdings holdings,
            Runnable askForReceipts,
            Map<BranchId, Branch> standIns,
            Allowance allowance) {
        this.allowance = allowance;
        this.permit = permit;
        this.holdings = holdings;
        this.askForReceipts = askForReceipts;
        this.standIns = standIns;
    }

    /** Where the session's work goes, or null outside a branch. */
    public @Nullable Transaction transaction() {
        return active == null ? null : active.work;
    }

    /** Moves what the application has just been handed into the branch, if there is one. */
    public void collectReceipts() {
        if (active != null && holdings.size() > 0) {
            active.receive(holdings);
        }
    }

    /** The session has closed. Its branches are left to their coordinator, or to their timeout. */
    public void close() {
        List.copyOf(branches).forEach(branch -> branch.release(this));
    }

    public void linkLost(boolean mayHaveCrashed) {
        for (Branch branch : List.copyOf(branches)) {
            branch.work.received().orphanAll(mayHaveCrashed);
            branch.release(this);
            branch.doom(new LannerException(ErrorCode.ROLLED_BACK, "A client that worked in it lost its link."));
        }
    }

    @Nullable
    Branch active() {
        return active;
    }

    boolean isModest() {
        return branches.size() < FEW_BRANCHES && allowance.isModest();
    }

    void enter(Branch branch) {
        branches.add(branch);
        active = branch;
        holdings.shareLimitWith(branch.work.received(), Branch.MESSAGES_MAX);
    }

    void leave(Branch branch) {
        if (branch.equals(active)) {
            active = null;
            holdings.shareLimitWith(null, Holdings.MESSAGES_MAX);
        }
    }

    void forget(Branch branch) {
        leave(branch);
        branches.remove(branch);
    }

    void askForReceipts() {
        askForReceipts.run();
    }
}
