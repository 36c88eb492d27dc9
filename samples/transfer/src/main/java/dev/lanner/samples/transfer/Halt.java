package dev.lanner.samples.transfer;

import java.io.Serializable;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * Stages the crash; a real application has nothing like it. Enlisted first, it is the first to be told to commit, when
 * the decision is in the log and the database and the queue have not heard it.
 */
final class Halt implements XAResource, Serializable {
    private static final long serialVersionUID = 1;

    /** False in the copy that Narayana reads back from its log. */
    private transient boolean armed = true;

    @Override
    public void commit(Xid id, boolean onePhase) {
        if (armed) {
            System.out.println("Halting between prepare and commit.");
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    public void start(Xid id, int flags) {}

    @Override
    public void end(Xid id, int flags) {}

    @Override
    public int prepare(Xid id) {
        return XA_OK;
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
