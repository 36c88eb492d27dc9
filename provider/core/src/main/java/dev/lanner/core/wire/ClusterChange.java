package dev.lanner.core.wire;

/**
 * What an administrator asks of a cluster. It goes on after the answer, and {@link ClusterStatus} shows its end.
 *
 * @param member {@code NAME=HOST:PORT} to add one, and otherwise a name
 */
public record ClusterChange(Kind kind, String member) {
    /** The order is on the wire. */
    public enum Kind {
        ADD,
        REMOVE,
        /** Makes the member the leader. */
        TRANSFER
    }
}
