package dev.lanner.manager.store;

import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ClusterStatus;

/** The cluster that a storage's records go to. No call blocks. */
public interface Replication {
    ClusterStatus status();

    /** Throws if the change cannot begin. */
    void begin(ClusterChange change);
}
