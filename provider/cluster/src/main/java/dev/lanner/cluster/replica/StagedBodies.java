package dev.lanner.cluster.replica;

import dev.lanner.manager.store.Change;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The bodies of open transactions and unfinished messages. A single server's store frees them when it opens, but a member
 * may restart while the leader carries on, so it has to keep them.
 */
final class StagedBodies {
    /** In rising order. */
    private final Set<Long> ids = new LinkedHashSet<>();

    void follow(List<Change> record) {
        for (Change change : record) {
            if (change instanceof Change.AddBody) {
                ids.add(change.id());
            } else if (change instanceof Change.AbandonBody) {
                ids.remove(change.id());
            } else if (change instanceof Change.AddEntry added) {
                for (long body : added.entry().bodies()) {
                    ids.remove(body);
                }
            }
        }
    }

    long lowestOr(long otherwise) {
        return ids.isEmpty() ? otherwise : ids.iterator().next();
    }
}
