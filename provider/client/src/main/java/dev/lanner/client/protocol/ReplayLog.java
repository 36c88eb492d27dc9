package dev.lanner.client.protocol;

import dev.lanner.core.wire.MessageRef;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/** A session's automatic acknowledgements that are not yet known to be on disk, oldest first. */
final class ReplayLog {
    private final ConnectionState connection;
    private final Deque<MessageRef> refs = new ArrayDeque<>();
    private long added;
    private long covered;

    ReplayLog(ConnectionState connection) {
        this.connection = connection;
    }

    Collection<MessageRef> refs() {
        return refs;
    }

    void add(MessageRef ref) {
        refs.add(ref);
        added++;
        connection.countReplayable(1);
    }

    /** How many have come since the last {@link #cover}. */
    long uncovered() {
        return added - covered;
    }

    /** Marks the place that a sync sent now will confirm. */
    long cover() {
        covered = added;
        return covered;
    }

    void forgetThrough(long place) {
        while (!refs.isEmpty() && added - refs.size() < place) {
            refs.remove();
            connection.countReplayable(-1);
        }
    }

    void clear() {
        forgetThrough(cover());
    }
}
