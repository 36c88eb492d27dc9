package dev.lanner.servers.app.crash;

import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A resource that acts when its turn comes. */
class Tripwire implements XAResource {
    private final boolean atCommit;
    private final Runnable action;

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
        if (atCommit) {
            return XA_OK;
        }
        action.run();
        return XA_RDONLY;
    }

    @Override
    public void commit(Xid id, boolean onePhase) {
        action.run();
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
