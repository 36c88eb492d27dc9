package dev.lanner.faults;

import java.io.Serializable;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A resource that acts when its turn comes. The copy that Narayana reads back from its log does nothing. */
final class Tripwire implements XAResource, Serializable {
    private static final long serialVersionUID = 1;

    private final boolean atCommit;
    private final transient Runnable action;

    Tripwire(boolean atCommit, Runnable action) {
        this.atCommit = atCommit;
        this.action = action;
    }

    @Override
    public void start(Xid id, int flags) {}

    @Override
    public void end(Xid id, int flags) {}

    @Override
    public int prepare(Xid id) {
        if (!atCommit) {
            action.run();
        }
        return XA_OK;
    }

    @Override
    public void commit(Xid id, boolean onePhase) {
        if (atCommit && action != null) {
            action.run();
        }
    }

    @Override
    public void rollback(Xid id) {}

    @Override
    public void forget(Xid id) {}

    @Override
    public Xid[] recover(int flags) {
        return new Xid[0];
    }

    @Override
    public boolean isSameRM(XAResource other) {
        return other == this;
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }
}
