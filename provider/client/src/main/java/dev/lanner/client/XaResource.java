package dev.lanner.client;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Login;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * Turns XA's calls into steps, and failures into XA's codes. Without an open session it connects for each call, so it
 * can finish and recover branches at any time. It is not serializable, or Narayana would write it into its log.
 */
final class XaResource implements XAResource {
    private static final int DEFAULT_TIMEOUT_SECONDS = 300;

    private final Connector connector;
    private final Login login;
    private final @Nullable ClientSession session;
    private volatile int timeoutSeconds = DEFAULT_TIMEOUT_SECONDS;

    /** The last branch that this resource entered, until it is asked to finish one. */
    private volatile @Nullable BranchId entered;

    XaResource(Connector connector, Login login, @Nullable ClientSession session) {
        this.login = login;
        this.connector = connector;
        this.session = session;
    }

    @Override
    public void start(@Nullable Xid xid, int flags) throws XAException {
        BranchStep step = switch (flags) {
            case TMNOFLAGS -> BranchStep.START;
            case TMJOIN -> BranchStep.JOIN;
            case TMRESUME -> BranchStep.RESUME;
            default -> throw invalidFlags("start", flags, "TMNOFLAGS, TMJOIN or TMRESUME");
        };
        BranchId id = call(() -> BranchId.of(xid));
        ClientSession worker = worker();
        if (worker.hasBegun()) {
            throw failure(XAException.XAER_OUTSIDE, "A local transaction is open. Commit it or roll it back first.");
        }
        call(() -> worker.branchSteps.take(new BranchOperation.StepBranch(step, id, timeoutSeconds)));
        entered = id;
    }

    @Override
    public void end(@Nullable Xid xid, int flags) throws XAException {
        BranchStep step = switch (flags) {
            case TMSUCCESS -> BranchStep.END;
            case TMFAIL -> BranchStep.FAIL;
            case TMSUSPEND -> BranchStep.SUSPEND;
            default -> throw invalidFlags("end", flags, "TMSUCCESS, TMFAIL or TMSUSPEND");
        };
        BranchId id = call(() -> BranchId.of(xid));
        ClientSession worker = worker();
        var operation = new BranchOperation.StepBranch(step, id, 0);
        call(() -> inSessionOrElse(open -> open.branchSteps.take(operation), () -> endAfterClose(worker, operation)));
    }

    @Override
    public int prepare(@Nullable Xid xid) throws XAException {
        return finish(BranchStep.PREPARE, xid) == 0 ? XA_RDONLY : XA_OK;
    }

    @Override
    public void commit(@Nullable Xid xid, boolean onePhase) throws XAException {
        if (onePhase) {
            commitInOnePhase(call(() -> BranchId.of(xid)));
        } else {
            finish(BranchStep.COMMIT, xid);
        }
    }

    @Override
    public void rollback(@Nullable Xid xid) throws XAException {
        finish(BranchStep.ROLLBACK, xid);
    }

    @Override
    public void forget(@Nullable Xid xid) throws XAException {
        finish(BranchStep.FORGET, xid);
    }

    /** Everything comes at the start of a scan, because Narayana discards what its end returns. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        if ((flags & ~(TMSTARTRSCAN | TMENDRSCAN)) != 0) {
            throw invalidFlags("recover", flags, "TMSTARTRSCAN, TMENDRSCAN, both or TMNOFLAGS");
        }
        if ((flags & TMSTARTRSCAN) == 0) {
            return new Xid[0];
        }
        return call(() -> through(
                open -> open.admin().branches().stream().map(BranchStatus::id).toArray(Xid[]::new)));
    }

    @Override
    public boolean isSameRM(@Nullable XAResource other) throws XAException {
        return other instanceof XaResource ours && (ours == this || scope().equals(ours.scope()));
    }

    @Override
    public int getTransactionTimeout() {
        return timeoutSeconds;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        if (seconds < 0) {
            throw failure(XAException.XAER_INVAL, "A timeout cannot be negative, but was " + seconds + " s.");
        }
        timeoutSeconds = seconds == 0 ? DEFAULT_TIMEOUT_SECONDS : seconds;
        return true;
    }

    @Override
    public String toString() {
        return "Lanner at " + connector.url().address();
    }

    private ClientSession.Scope scope() throws XAException {
        return session != null ? session.scope() : call(() -> through(ClientSession::scope));
    }

    /** A coordinator takes any failure but a rollback for a heuristic outcome, so one that is certain is called that. */
    private void commitInOnePhase(BranchId id) throws XAException {
        boolean enteredHere = id.equals(entered);
        try {
            finish(BranchStep.COMMIT_ONE_PHASE, id);
        } catch (XAException failure) {
            ErrorCode code = failure.getCause() instanceof LannerException cause ? cause.code() : null;
            boolean neverSent = code == ErrorCode.UNAVAILABLE || code == ErrorCode.CLOSED;
            boolean goneInRestart =
                    code == ErrorCode.BRANCH_NOT_FOUND && enteredHere && session != null && session.isClosed();
            if (!neverSent && !goneInRestart) {
                throw failure;
            }
            XAException rollback = failure(
                    XAException.XA_RBCOMMFAIL,
                    "Branch %s was not committed, and rolls back by its timeout at the latest. %s"
                            .formatted(id, failure.getMessage()));
            rollback.initCause(failure.getCause());
            throw rollback;
        }
    }

    private long finish(BranchStep step, @Nullable Xid xid) throws XAException {
        entered = null;
        return call(() -> {
            var operation = new BranchOperation.StepBranch(step, BranchId.of(xid), 0);
            return through(open -> open.branchSteps.take(operation));
        });
    }

    /** The close has ended the association with success, so a failure has to join the branch again to doom it. */
    private long endAfterClose(ClientSession closed, BranchOperation.StepBranch end) {
        closed.branchSteps.endAfterClose(end.id());
        if (end.step() != BranchStep.FAIL) {
            return 0;
        }
        return through(open -> {
            open.branchSteps.take(new BranchOperation.StepBranch(BranchStep.JOIN, end.id(), 0));
            return open.branchSteps.take(end);
        });
    }

    private <T> T through(Function<ClientSession, T> work) {
        return inSessionOrElse(work, () -> {
            try (Client client = connector.connect(login)) {
                return work.apply(client.openSession(AcknowledgeMode.AUTOMATIC));
            }
        });
    }

    /** A pool may close the session at any moment. Work that this refuses has done nothing, so it takes the other way. */
    private <T> T inSessionOrElse(Function<ClientSession, T> work, Supplier<T> otherwise) {
        if (session == null) {
            return otherwise.get();
        }
        if (!session.isClosed()) {
            try {
                return work.apply(session);
            } catch (LannerException failure) {
                if (failure.code() != ErrorCode.CLOSED || !session.isClosed()) {
                    throw failure;
                }
            }
        }
        session.awaitClosed();
        return otherwise.get();
    }

    private ClientSession worker() throws XAException {
        if (session == null) {
            throw failure(XAException.XAER_PROTO, "This resource is for recovery. Enlist that of an XA session.");
        }
        return session;
    }

    private static <T> T call(Supplier<T> work) throws XAException {
        try {
            return work.get();
        } catch (RuntimeException cause) {
            // Only XAER_RMFAIL claims nothing about the outcome.
            XAException failure = cause instanceof LannerException known
                    ? failure(codeOf(known.code()), known.getMessage())
                    : failure(XAException.XAER_RMFAIL, cause.toString());
            failure.initCause(cause);
            throw failure;
        }
    }

    private static int codeOf(ErrorCode code) {
        return switch (code) {
            case INVALID_ARGUMENT -> XAException.XAER_INVAL;
            case BRANCH_NOT_FOUND -> XAException.XAER_NOTA;
            case BRANCH_EXISTS -> XAException.XAER_DUPID;
            case BRANCH_OUT_OF_ORDER -> XAException.XAER_PROTO;
            case ROLLED_BACK -> XAException.XA_RBROLLBACK;
            case BRANCH_TIMED_OUT -> XAException.XA_RBTIMEOUT;
            case BRANCH_FORCED_COMMIT -> XAException.XA_HEURCOM;
            case BRANCH_FORCED_ROLLBACK -> XAException.XA_HEURRB;
            default -> XAException.XAER_RMFAIL;
        };
    }

    private static XAException invalidFlags(String call, int flags, String allowed) {
        return failure(XAException.XAER_INVAL, "%s takes %s, but was given 0x%x.".formatted(call, allowed, flags));
    }

    private static XAException failure(int code, String text) {
        var failure = new XAException(text);
        failure.errorCode = code;
        return failure;
    }
}
