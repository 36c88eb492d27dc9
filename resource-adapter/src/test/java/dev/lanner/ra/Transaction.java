package dev.lanner.ra;

import dev.lanner.core.wire.BranchId;
import jakarta.transaction.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A thread's transaction. As Narayana does, it joins resources of one resource manager, and completes only the first. */
final class Transaction {
    private static final ThreadLocal<Transaction> CURRENT = new ThreadLocal<>();

    final Map<XAResource, Xid> branches = new LinkedHashMap<>();
    final List<Runnable> afterCompletion = new ArrayList<>();
    boolean rollbackOnly;
    int status = Status.STATUS_ACTIVE;

    private final Map<XAResource, Xid> enlisted = new LinkedHashMap<>();
    private final String global = UUID.randomUUID().toString().replace("-", "");

    static Transaction begin() {
        var transaction = new Transaction();
        CURRENT.set(transaction);
        return transaction;
    }

    static Transaction current() {
        return CURRENT.get();
    }

    static void forget() {
        CURRENT.remove();
    }

    void enlist(XAResource resource) throws XAException {
        for (Map.Entry<XAResource, Xid> branch : branches.entrySet()) {
            if (branch.getKey().isSameRM(resource)) {
                resource.start(branch.getValue(), XAResource.TMJOIN);
                enlisted.put(resource, branch.getValue());
                return;
            }
        }
        Xid xid = BranchId.parse("1:%s:%02x".formatted(global, branches.size()));
        resource.start(xid, XAResource.TMNOFLAGS);
        enlisted.put(resource, xid);
        branches.put(resource, xid);
    }

    /** Leaves every branch in doubt. */
    void prepare() throws XAException {
        CURRENT.remove();
        end(XAResource.TMSUCCESS);
        for (Map.Entry<XAResource, Xid> branch : branches.entrySet()) {
            branch.getKey().prepare(branch.getValue());
        }
    }

    void commit() throws XAException {
        try {
            end(XAResource.TMSUCCESS);
            for (Map.Entry<XAResource, Xid> branch : branches.entrySet()) {
                branch.getKey().commit(branch.getValue(), true);
            }
        } catch (XAException failure) {
            rollback();
            throw failure;
        }
        finish();
    }

    void rollback() {
        while (!enlisted.isEmpty()) {
            try {
                end(XAResource.TMFAIL);
            } catch (XAException rolledBack) {
                // That is the wanted outcome.
            }
        }
        branches.forEach((resource, xid) -> {
            try {
                resource.rollback(xid);
            } catch (XAException gone) {
                // So is this.
            }
        });
        finish();
    }

    private void end(int flags) throws XAException {
        for (XAResource resource : List.copyOf(enlisted.keySet())) {
            resource.end(enlisted.remove(resource), flags);
        }
    }

    private void finish() {
        CURRENT.remove();
        afterCompletion.forEach(Runnable::run);
    }
}
