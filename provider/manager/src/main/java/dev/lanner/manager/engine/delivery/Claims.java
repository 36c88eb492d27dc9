package dev.lanner.manager.engine.delivery;

import dev.lanner.manager.engine.queue.Fates;
import java.util.ArrayDeque;
import java.util.Deque;

/** The express messages that a client had claimed when its link was lost. Only it knows which its application has had. */
public final class Claims {
    private final Fates fates;
    private final Deque<Lease> leases = new ArrayDeque<>(0);

    public Claims(Fates fates) {
        this.fates = fates;
    }

    void add(Lease lease) {
        leases.add(lease);
    }

    /** The client is back, and its replay is about to remove those that were used. */
    public void putBack() {
        for (Lease lease = leases.poll(); lease != null; lease = leases.poll()) {
            fates.orphaned(lease.queue(), lease.message());
        }
    }

    /** The client has not come back in time, and an express message must not come twice. */
    public void countAsReceived() {
        for (Lease lease = leases.poll(); lease != null; lease = leases.poll()) {
            fates.acknowledged(lease.queue(), lease.message());
        }
    }
}
