package dev.lanner.benchmark.load;

import javax.transaction.xa.XAResource;

/** Runs work in two-phase transactions. */
public interface Coordinator {
    /** The transactions of one thread. */
    Driver driver(XAResource resource) throws Exception;

    /** Throws unless the coordinator's own records show that many transactions. */
    default void check(int commits) throws Exception {}

    interface Driver {
        /** Commits and returns true, or rolls back if there was nothing to do. */
        boolean transact(Work work) throws Exception;
    }

    interface Work {
        /** Returns the number of the message that it took, or {@link Messaging#END} if there was none. */
        int run() throws Exception;
    }
}
