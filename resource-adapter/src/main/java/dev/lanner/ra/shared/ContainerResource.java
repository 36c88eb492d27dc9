package dev.lanner.ra.shared;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.LannerUrl;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** A session's XA resource, as a server gets it. The adapter can veto its transaction, whatever the server decides. */
public final class ContainerResource implements XAResource {
    private static final String WILDFLY_WRAPPER = "org.jboss.jca.core.tx.jbossts.XAResourceWrapperImpl";

    private final Links links;
    private final Client client;
    private final XAResource resource;
    private final XAResource named;
    private @Nullable Xid unended;
    private @Nullable Xid lastEnded;
    private boolean doomed;

    public ContainerResource(Links links, LannerUrl url, Client client, ClientSession session) {
        this.links = links;
        this.client = client;
        this.resource = session.xaResource();
        this.named = named(this, url.address());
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
        resource.commit(xid, onePhase);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        resource.rollback(xid);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        resource.forget(xid);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        return PayaraRecovery.insist(links, () -> scan(flags));
    }

    /** Does not wait for a lost link: one thread recovers all of a server's resources. */
    private Xid[] scan(int flags) throws XAException {
        if (!client.isConnected()) {
            var failure = new XAException("Lanner's queue manager cannot be reached, so recovery has to try again.");
            failure.errorCode = XAException.XAER_RMFAIL;
            throw failure;
        }
        return resource.recover(flags);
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
