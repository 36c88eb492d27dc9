package dev.lanner.ra.shared;

import dev.lanner.client.ClientSession;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * Lists and finishes a queue manager's prepared branches, whichever user began them. A server takes a logged branch that
 * a scan leaves out for committed, so a scan with a login that sees only its own fails instead.
 */
public final class Recovery implements XAResource {
    private final Links links;
    private final LannerUrl url;
    private final List<Route> given;
    private final Trouble trouble = new Trouble();
    private volatile Route chosen;

    private interface Step {
        void take(XAResource resource) throws XAException;
    }

    /** The routes all lead to one queue manager. The adapter's own is tried before them. */
    public Recovery(Links links, List<Route> given) {
        this.links = links;
        this.given = List.copyOf(given);
        chosen = given.get(0);
        url = chosen.url();
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        if ((flags & ~(TMSTARTRSCAN | TMENDRSCAN)) != 0) {
            throw failure(XAException.XAER_INVAL, "recover takes TMSTARTRSCAN, TMENDRSCAN, both or TMNOFLAGS.");
        }
        return (flags & TMSTARTRSCAN) == 0 ? new Xid[0] : PayaraRecovery.insist(links, this::scan);
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        finish(resource -> resource.commit(xid, onePhase));
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        finish(resource -> resource.rollback(xid));
    }

    @Override
    public void forget(Xid xid) throws XAException {
        finish(resource -> resource.forget(xid));
    }

    @Override
    public boolean isSameRM(@Nullable XAResource other) {
        return other instanceof Recovery ours && ours.url.address().equals(url.address());
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        throw onlyForRecovery();
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        throw onlyForRecovery();
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        throw onlyForRecovery();
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }

    @Override
    public String toString() {
        return "Lanner at " + url.address();
    }

    /** Does not wait for a lost link: one thread recovers all of a server's resources. */
    private Xid[] scan() throws XAException {
        Route last = links.recoverers.get(url.address());
        List<Route> routes = Stream.concat(links.adapterLogin.routesTo(url).stream(), given.stream())
                .distinct()
                .sorted(Comparator.comparing(route -> !route.equals(last)))
                .toList();
        LannerException refusal = null;
        for (Route route : routes) {
            try (Links.Link link = links.share(route)) {
                List<BranchStatus> branches = link.connected().admin().branchesOfAllUsers();
                chosen = route;
                links.recoverers.put(url.address(), route);
                trouble.over("Recovery now sees every transaction at " + url.address() + ".");
                return branches.stream().map(BranchStatus::id).toArray(Xid[]::new);
            } catch (LannerException failure) {
                if (!Route.isRefusal(failure)) {
                    throw unavailable(failure);
                }
                refusal = refusal == null || failure.code() == ErrorCode.ACCESS_DENIED ? failure : refusal;
            }
        }
        trouble.report(refusedAt(url), Objects.requireNonNull(refusal));
        throw unavailable(refusal);
    }

    /** What to log before the cause, because servers hide why a recovery has failed. */
    public static String refusedAt(LannerUrl url) {
        return "Transactions at %s cannot be recovered, and any in doubt stay so. Recovery needs a login with the right '%s' on '%s'."
                .formatted(url.address(), Right.RECOVER, Grant.MACHINE);
    }

    private void finish(Step step) throws XAException {
        try (Links.Link link = links.share(chosen);
                ClientSession session = link.connected().openSession(AcknowledgeMode.AUTOMATIC)) {
            step.take(session.xaResource());
        } catch (LannerException failure) {
            throw unavailable(failure);
        }
    }

    private static XAException unavailable(LannerException cause) {
        XAException failure = failure(XAException.XAER_RMFAIL, cause.getMessage() + " Recovery has to try again.");
        failure.initCause(cause);
        return failure;
    }

    private static XAException onlyForRecovery() {
        return failure(XAException.XAER_PROTO, "This resource is only for recovery.");
    }

    private static XAException failure(int code, String text) {
        var failure = new XAException(text);
        failure.errorCode = code;
        return failure;
    }
}
