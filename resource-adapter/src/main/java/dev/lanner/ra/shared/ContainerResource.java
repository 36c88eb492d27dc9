package dev.lanner.ra.shared;

import dev.lanner.client.ClientSession;
import java.util.List;
import java.util.Objects;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** A session's XA resource, as a server gets it. The adapter can veto its transaction, whatever the server decides. */
public final class ContainerResource implements XAResource {
    private static final String WILDFLY_WRAPPER = "org.jboss.jca.core.tx.jbossts.XAResourceWrapperImpl";

    private final Links links;
    private final Route route;
    private final XAResource resource;
    private final XAResource named;
    /** Set by a scan. The branches that it finds may be those of users whom this session cannot act for. */
    private volatile @Nullable Recovery recovery;

    private @Nullable Xid unended;
    private @Nullable Xid lastEnded;
    private boolean doomed;

    public ContainerResource(Links links, Route route, ClientSession session) {
        this.links = links;
        this.route = route;
        this.resource = session.xaResource();
        this.named = named(this, route.url().address());
    }

    /** What to hand to the server. */
    public XAResource forServer() {
        return named;
    }

    /** Has the present transaction roll back when the server ends it. */
    public synchronized void doom() {
        doomed = unended != null;
    }

    /** Rolls back a branch that the server has started and not ended, and therefore cannot have prepared. */
    public synchronized void abandon() {
        if (unended != null) {
            doomed = true;
            try {
                resource.rollback(unended);
            } catch (XAException gone) {
                // It has rolled back already, or does so with its lost link.
            }
        }
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        resource.start(xid, flags);
        recovery = null;
        synchronized (this) {
            doomed &= flags == TMRESUME;
            unended = xid;
            lastEnded = null;
        }
    }

    /** Narayana ends a joined resource again after WildFly's pool has ended it, and would log each refusal. */
    @Override
    public void end(Xid xid, int flags) throws XAException {
        boolean vetoed;
        synchronized (this) {
            if (lastEnded != null && lastEnded.equals(xid) && flags == TMSUCCESS) {
                return;
            }
            vetoed = doomed && flags == TMSUCCESS;
            if (flags != TMSUSPEND) {
                unended = null;
                lastEnded = xid;
            }
        }
        resource.end(xid, vetoed ? TMFAIL : flags);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return resource.prepare(xid);
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        finisher().commit(xid, onePhase);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        finisher().rollback(xid);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        finisher().forget(xid);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        Recovery scanner = recovery;
        if (scanner == null) {
            scanner = new Recovery(links, List.of(route));
            recovery = scanner;
        }
        return scanner.recover(flags);
    }

    @Override
    public boolean isSameRM(@Nullable XAResource other) throws XAException {
        return other != null && resource.isSameRM(unwrapped(other));
    }

    @Override
    public int getTransactionTimeout() throws XAException {
        return resource.getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return resource.setTransactionTimeout(seconds);
    }

    private XAResource finisher() {
        return Objects.requireNonNullElse(recovery, resource);
    }

    /**
     * After a crash, WildFly takes a logged branch for committed only if recovery has scanned a resource of the same
     * name, and otherwise keeps the transaction for ever. By itself it gives a bean's resource no name, and a defined
     * factory's one that it never scans. So each is named after its queue manager, in the wrapper that WildFly reads.
     */
    private static XAResource named(XAResource resource, String name) {
        try {
            return Class.forName(WILDFLY_WRAPPER)
                    .asSubclass(XAResource.class)
                    .getConstructor(
                            XAResource.class, boolean.class, Boolean.class, String.class, String.class, String.class)
                    .newInstance(resource, /* pad */ false, /* isSameRM */ null, "Lanner", "", name);
        } catch (ReflectiveOperationException anotherServer) {
            return resource;
        }
    }

    /** Seeing through WildFly's wrapper makes a receive and a send one branch, which commits in one phase. */
    private static XAResource unwrapped(XAResource other) {
        if (other instanceof ContainerResource ours) {
            return ours.resource;
        }
        try {
            return other.getClass().getSimpleName().startsWith("XAResourceWrapper")
                            && other.getClass().getMethod("getResource").invoke(other) instanceof XAResource inner
                    ? unwrapped(inner)
                    : other;
        } catch (ReflectiveOperationException foreign) {
            return other;
        }
    }
}
