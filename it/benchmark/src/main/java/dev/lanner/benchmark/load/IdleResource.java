package dev.lanner.benchmark.load;

import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Takes part in both phases, and does nothing. */
public class IdleResource implements XAResource {
    @Override
    public void start(Xid id, int flags) {}

    @Override
    public void end(Xid id, int flags) {}

    @Override
    public int prepare(Xid id) {
        return XA_OK;
    }

    @Override
    public void commit(Xid id, boolean onePhase) {}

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
