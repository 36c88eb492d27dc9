package dev.lanner.core.wire;

import dev.lanner.core.bytes.Encoder;

/** The administration of the queue manager itself: room, users, peers and backups. */
public sealed interface ManagerOperation extends Operation {
    /** Asks for {@link Response.Machine}. */
    record DescribeMachine() implements ManagerOperation, Question {
        static final int TYPE = 33;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /** Limits the size of all messages together. */
    record SetMachineQuota(long bytes) implements ManagerOperation, Change {
        static final int TYPE = 34;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(bytes);
        }
    }

    /** Changes users, groups or rights. */
    record Secure(SecurityChange change) implements ManagerOperation, Change {
        static final int TYPE = 39;

        @Override
        public void write(Encoder out) {
            change.write(out.int8(TYPE));
        }
    }

    /** Asks for the {@link Response.Accounts} that follow this name; empty is the start. An empty answer is the end. */
    record ListAccounts(String after) implements ManagerOperation, Question {
        static final int TYPE = 40;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /**
     * Asks for the next {@link Response.Grants} that bear on a target, or for all if it is empty. An empty answer is the
     * end.
     */
    record ListGrants(String target, int skipped) implements ManagerOperation, Question {
        static final int TYPE = 41;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(target).number(skipped);
        }
    }

    /** Changes the peers, or this queue manager's own name, id or state. */
    record ChangePeers(PeerChange change) implements ManagerOperation, Change {
        static final int TYPE = 45;

        @Override
        public void write(Encoder out) {
            change.write(out.int8(TYPE));
        }
    }

    /** Asks for the {@link Response.Peers} that follow this name; empty is the start. An empty answer is the end. */
    record ListPeers(String after) implements ManagerOperation, Question {
        static final int TYPE = 46;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** Asks for the {@link Response.Outgoing} queues that follow this queue's name. */
    record ListOutgoing(String after) implements ManagerOperation, Question {
        static final int TYPE = 47;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** Asks for the {@link Response.PublicQueues}, here and in the directory, that follow this path. */
    record ListPublicQueues(String after) implements ManagerOperation, Question {
        static final int TYPE = 48;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(after);
        }
    }

    /** Asks for the {@link Response.Location} of a queue. */
    record Locate(String queue) implements ManagerOperation, Question {
        static final int TYPE = 49;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue);
        }
    }

    /**
     * Asks for a backup's pieces, one at a time and in order. The answer is a {@link Response.BackupPiece}.
     *
     * @param piece 0 starts a backup of the store as it is now
     */
    record PullBackup(long piece) implements ManagerOperation {
        static final int TYPE = 54;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).number(piece);
        }
    }

    /** Begins to change a cluster's members or its leader. */
    record ChangeCluster(ClusterChange change) implements ManagerOperation, Change {
        static final int TYPE = 56;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).oneOf(change.kind()).text(change.member());
        }
    }

    /** Gives up the session's backup before its last piece. */
    record EndBackup() implements ManagerOperation {
        static final int TYPE = 55;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }
}
