package dev.lanner.cluster;

import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.raft.Contacts;
import dev.lanner.cluster.raft.LogFolder;
import dev.lanner.cluster.raft.RaftNode;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.cluster.replica.SnapshotSource;
import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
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
    final RaftNode node;

    private final MemberFile file;
    private final LogFolder log;
    private final SnapshotSource snapshots;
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
                    self,
                    file.cluster(),
                    file.standing() == MemberFile.Standing.FOUNDING,
                    log,
                    replica,
                    calls,
                    this,
                    options.keptLogBytes()));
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

    /** The last entry of the log that the store has. */
    long applied() {
        return replica.applied().index();
    }

    /** Whether a leader has found, since the last call, that its log does not reach back to this store. */
    boolean takeCopyRequest() {
        return copyRequested.getAndSet(false);
    }

    /** Returns whether it has just started an engine. Throws once the store or Ratis has failed. */
    boolean work() throws IOException {
        Throwable cause = failure;
        if (cause != null || !node.isAlive()) {
            throw new IOException(cause == null ? "Ratis has stopped" : cause.getMessage(), cause);
        }
        boolean started = followElections();
        trimLog();
        return started;
    }

    /** Answers another member. */
    byte[] answer(Ask ask, byte[] request) throws IOException {
        return switch (ask) {
            case SNAPSHOT_PIECE -> StoreCopy.serve(fromFellow(request), snapshots, log);
            case MEMBERSHIP -> {
                Decoder unused = fromFellow(request);
                yield log.readMembership();
            }
            case ADMISSION -> {
                Leadership present = leadership;
                if (present == null) {
                    throw new IOException("it does not lead");
                }
                yield new Encoder(1)
                        .bool(present.roster.admit(Voter.read(fromFellow(request))))
                        .toBytes();
            }
            default -> node.answer(ask, request);
        };
    }

    private Decoder fromFellow(byte[] request) throws IOException {
        var in = new Decoder(request);
        if (!in.uuid().equals(file.cluster())) {
            throw new IOException("it has another cluster's data");
        }
        return in;
    }

    private boolean followElections() {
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

    /** The log is held for a member from the start of its copy, and then for as long as it answers. */
    private void trimLog() {
        long neededAfter = Long.MAX_VALUE;
        for (Voter voter : node.voters()) {
            Contacts.Contact contact = node.contacts().of(voter.id());
            if (contact.isFresh()) {
                snapshots.forget(voter.id());
                neededAfter = Math.min(neededAfter, contact.index());
            }
        }
        node.trimLog(snapshots.underWay().values().stream().reduce(neededAfter, Math::min));
    }

    @Override
    public void changed() {
        wake.run();
    }

    @Override
    public void needsCopy() {
        copyRequested.set(true);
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
