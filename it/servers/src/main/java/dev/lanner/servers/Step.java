package dev.lanner.servers;

import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Where a crash test stops. Coordinators prepare two resources in order of use, log the decision, then commit them. */
public enum Step {
    BEFORE_PREPARES(false, 0),
    BETWEEN_PREPARES(false, 1),
    AFTER_PREPARES(false, 2),
    BEFORE_COMMITS(true, 0),
    BETWEEN_COMMITS(true, 1),
    AFTER_COMMITS(true, 2);

    public final boolean decided;

    /** How many of the two resources have been through the present phase. */
    public final int resourcesDone;

    Step(boolean decided, int resourcesDone) {
        this.decided = decided;
        this.resourcesDone = resourcesDone;
    }

    /** Whether the first resource (0) or the second (1) has been through the present phase. */
    public boolean hasPassed(int resource) {
        return resourcesDone > resource;
    }

    public boolean leavesInDoubt(int resource) {
        return decided != hasPassed(resource);
    }

    /** A resource that acts when its turn comes, to prepare or to commit. */
    public static class Tripwire implements XAResource {
        private final boolean atCommit;
        private final Runnable action;

        /** Does nothing. It is what Narayana reads back from its log, if a subclass is serializable. */
        protected Tripwire() {
            this(true, () -> {});
        }

        public Tripwire(boolean atCommit, Runnable action) {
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
}
