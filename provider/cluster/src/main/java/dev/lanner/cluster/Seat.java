package dev.lanner.cluster;

import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.raft.LogFolder;
import dev.lanner.cluster.raft.RaftNode;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.cluster.replica.SnapshotSource;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A member from the opening of its store and its log until either fails, or is replaced by a copy. */
final class Seat implements RaftNode.Listener, AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");

    final Voter self;
    final LogFolder log;
    final RaftNode node;
    final SnapshotSource snapshots;

    private final MemberFile file;
    private final Replica replica;
    private final EngineOptions engineOptions;
    private final Runnable wake;
    private volatile @Nullable Leadership leadership;
    private volatile @Nullable Throwable failure;
    private final AtomicBoolean copyRequested = new AtomicBoolean();

    // The callbacks that are handed out here only set fields.
    @SuppressWarnings("NullAway")
    Seat(
            MemberOptions options,
            MemberFile file,
            Path data,
            LogFolder log,
            Calls calls,
            EngineOptions engineOptions,
            Runnable wake)
            throws IOException {
        self = new Voter(file.id(), options.address());
        this.file = file;
        this.log = log;
        this.engineOptions = engineOptions.onMachine(file.machineName());
        this.wake = wake;
        replica = new Replica(new FileDisk(data), StoreOptions.DEFAULT, this::failed);
        try {
            node = RaftNode.start(new RaftNode.Parts(
                    self, file.cluster(), file.founder(), log, replica, calls, this, options.keptLogBytes()));
        } catch (IOException | RuntimeException failed) {
            replica.close();
            throw failed;
        }
        snapshots = new SnapshotSource(replica);
    }

    @Nullable
    Leadership leadership() {
        return leadership;
    }

    /** Null while the store and Ratis both work. */
    @Nullable
    Throwable failure() {
        return failure != null || node.isAlive() ? failure : new IOException("Ratis has stopped");
    }

    /** Whether a leader has found, since the last call, that its log does not reach back to this store. */
    boolean takeCopyRequest() {
        return copyRequested.getAndSet(false);
    }

    /** Starts and stops the engine as elections have it. Returns whether it has just started one. */
    boolean followElections() {
        long term = node.termAsLeader();
        Leadership present = leadership;
        if (present != null && present.term != term) {
            leadership = null;
            present.stopEngine();
            present = null;
            LOG.log(System.Logger.Level.INFO, "This member no longer leads the cluster.");
        }
        if (present == null && term != 0) {
            MemberList founding = node.voters().size() == 1 ? file.given() : MemberList.of(List.of());
            present = new Leadership(
                    term, new Roster(self, node, snapshots, founding), node, replica, engineOptions, wake);
            leadership = present;
        }
        return present != null && present.keepEngineRunning();
    }

    void trimLog() {
        snapshots.underWay().keySet().stream()
                .filter(id -> node.contacts().of(id).isFresh())
                .forEach(snapshots::forget);
        node.trimLog(snapshots.underWay().values().stream().min(Long::compare).orElse(Long.MAX_VALUE));
    }

    @Override
    public void changed() {
        wake.run();
    }

    @Override
    public void needsCopy() {
        copyRequested.set(true);
        wake.run();
    }

    @Override
    public void failed(Throwable cause) {
        failure = cause;
        wake.run();
    }

    @Override
    public void close() throws IOException {
        Leadership present = leadership;
        leadership = null;
        try (replica;
                node) {
            if (present != null) {
                present.handOver();
            }
        }
    }
}
