package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.link.ClusterKey;
import dev.lanner.cluster.link.MemberPort;
import dev.lanner.cluster.raft.LogFolder;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.cluster.replica.IncomingStore;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.EmbeddedManagers;
import dev.lanner.core.wire.Link;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.SharedManagers;
import dev.lanner.manager.driver.Driver;
import dev.lanner.manager.driver.Host;
import dev.lanner.manager.driver.Port;
import dev.lanner.manager.driver.Worker;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One server of a cluster. It founds or joins the cluster, keeps its seat through failures, and serves while it leads. */
public final class ClusterMember implements Host {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long HOUSEKEEPING_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final MemberOptions options;
    private final Path data;
    private final Path home;
    private final EngineOptions engineOptions;
    private final Listener listener;
    private final IncomingStore incoming;
    private final Calls calls;
    private final MemberPort port;
    private final Worker thread = new Worker("lanner-cluster", this::guardedStep);
    private volatile @Nullable MemberFile file;
    private volatile @Nullable Seat seat;
    private volatile String trouble = "it is starting";
    private volatile boolean prepared;
    private volatile boolean ended;
    private long housekeepingAt = System.nanoTime();

    /** Its calls come on the member's own thread. */
    public interface Listener {
        /** An engine has started here. Until this returns, only clients in this process get in. */
        void leading();

        /** The cluster does not take this server, which does nothing more and should be closed. */
        void refused(LannerException cause);
    }

    // The port and the thread call this member only later.
    @SuppressWarnings("NullAway")
    private ClusterMember(MemberOptions options, Path data, EngineOptions engineOptions, Listener listener) {
        this.options = options;
        this.data = data.toAbsolutePath().normalize();
        this.engineOptions = engineOptions;
        this.listener = listener;
        home = this.data.resolve(Disk.CLUSTER);
        incoming = new IncomingStore(this.data, home);
        var key = new ClusterKey(options.key());
        port = new MemberPort(options.address(), key, this::answer);
        calls = new Calls(options.address(), key);
        try {
            new FileDisk(data).lock().close(); // Refuses the folder of a server that runs.
            file = MemberFile.read(home);
            port.start();
            checkStart();
        } catch (IOException | RuntimeException failure) {
            port.close();
            calls.close();
            throw failure instanceof LannerException known
                    ? known
                    : new LannerException(
                            ErrorCode.STORE_FAILED,
                            "Cannot use the folder %s: %s.".formatted(this.data, failure),
                            failure);
        }
    }

    private void checkStart() throws IOException {
        MemberFile own = file;
        if (own == null) {
            Formation.Move unused = Formation.ofNewcomer(greeting(), rollCall());
        } else {
            Formation.checkStart(options, own, rollCall());
            save(own.withLists(options.members(), own.known()));
        }
    }

    /**
     * Opens the folder as a member's, and shares it within this JVM as an embedded queue manager is. Throws if the folder
     * or the list does not fit what the other members say now. It waits neither for them nor for a leader.
     */
    public static EmbeddedManagers.Share open(
            MemberOptions options, Path data, QueueManager.Capacity capacity, Listener listener) {
        return SharedManagers.inFolder(data, capacity, engineOptions -> {
            var member = new ClusterMember(options, data, engineOptions, listener);
            member.thread.start();
            return member;
        });
    }

    @Override
    public Port connect(Link.Receiver receiver, Entrance entrance) {
        Driver driver = driver();
        if (!prepared && !entrance.inProcess()) {
            throw notLeading("it is about to serve");
        }
        return driver.connect(receiver, entrance);
    }

    @Override
    public boolean hasUsers() {
        return driver().hasUsers();
    }

    /** The engine refuses strangers from other machines by itself while there are none. */
    @Override
    public boolean mayHaveUsers() {
        return true;
    }

    /** The cluster's key, so that one pin fits every member, also one that has lost its disk. */
    @Override
    public KeyFiles certificate() {
        return new KeyFiles(options.key(), null, null);
    }

    @Override
    public void close() {
        ended = true;
        thread.stop();
        leaveSeat();
        port.close();
        calls.close();
    }

    private Driver driver() {
        Seat present = seat;
        Leadership leadership = present == null ? null : present.leadership();
        Driver driver = leadership == null ? null : leadership.driver();
        if (driver != null) {
            return driver;
        }
        Voter leader = present == null ? null : present.node.leader();
        if (leader == null) {
            throw notLeading(trouble);
        }
        throw notLeading(
                leader.name().equals(options.name())
                        ? "it is taking over"
                        : "'%s' leads, on %s"
                                .formatted(leader.name(), leader.address().host()));
    }

    private LannerException notLeading(String cause) {
        return new LannerException(
                ErrorCode.UNAVAILABLE, "Member '%s' does not serve now: %s.".formatted(options.name(), cause));
    }

    private long guardedStep() {
        try {
            return ended ? Worker.UNTIL_WOKEN : step();
        } catch (IOException | RuntimeException | Error failure) { // The heap may be short.
            if (failure instanceof LannerException refusal && refusal.code() == ErrorCode.MEMBER_REFUSED) {
                ended = true;
                leaveSeat();
                listener.refused(refusal);
            } else if (!ended) {
                note("it has met a fault, and tries again (%s)"
                        .formatted(failure instanceof LannerException ? failure.getMessage() : failure));
            }
            return RETRY_NANOS;
        }
    }

    private long step() throws IOException {
        MemberFile own = file;
        Seat present = seat;
        if (own == null) {
            return enter(Formation.ofNewcomer(greeting(), rollCall()));
        } else if (present == null) {
            return takeSeat(own);
        }
        Throwable failure = present.failure();
        if (failure != null) {
            note("it is starting again after a failure (%s)".formatted(failure.getMessage()));
            leaveSeat();
            return RETRY_NANOS;
        }
        if (present.followElections()) {
            LOG.log(System.Logger.Level.INFO, "This member now leads the cluster.");
            listener.leading();
            prepared = true;
        }
        if (present.takeCopyRequest() && copyStore(own, present.log)) {
            leaveSeat();
            return 0;
        }
        if (System.nanoTime() - housekeepingAt >= 0) {
            housekeep(own, present);
            housekeepingAt = System.nanoTime() + HOUSEKEEPING_NANOS;
        }
        return STEP_NANOS;
    }

    private long enter(Formation.Move move) throws IOException {
        if (move instanceof Formation.Wait wait) {
            note(wait.cause());
            return STEP_NANOS;
        }
        String id = Voter.fresh(options.name(), options.address()).id();
        MemberList members = options.members();
        if (move instanceof Formation.Join join) {
            save(new MemberFile(
                    Objects.requireNonNull(join.leader().cluster()),
                    id,
                    false,
                    join.leader().machineName(),
                    members,
                    members));
        } else {
            Replica.found(new FileDisk(data), StoreOptions.DEFAULT);
            save(new MemberFile(
                    UUID.randomUUID(), id, true, engineOptions.machineName().get(), members, members));
        }
        return 0;
    }

    private long takeSeat(MemberFile own) throws IOException {
        var log = new LogFolder(home, own.cluster());
        incoming.moveIn();
        if (QueueManager.hasStore(data)) {
            seat = new Seat(options, own, data, log, calls, engineOptions, thread::wake);
            trouble = "the cluster is electing a leader";
            housekeepingAt = System.nanoTime();
            return 0;
        }
        return copyStore(own, log) ? 0 : STEP_NANOS;
    }

    /** False if there is no leader to copy from. */
    private boolean copyStore(MemberFile own, LogFolder log) throws IOException {
        Address leader = findLeader(own);
        if (leader != null) {
            trouble = "it is copying the store";
            StoreCopy.pull(leader, own, calls, incoming, log, () -> !ended);
        }
        return leader != null;
    }

    private void housekeep(MemberFile own, Seat present) throws IOException {
        present.trimLog();
        List<Voter> voters = present.node.voters();
        if (voters.size() > 1 && present.node.isSettled()) {
            save(own.withLists(own.given(), MemberList.of(voters)));
        }
        if (present.node.leader() != null && voters.contains(present.self)) {
            trouble = "the cluster is electing a leader";
            return;
        }
        Address leader = findLeader(own);
        if (leader != null) {
            var request = new Encoder(64).uuid(own.cluster());
            present.self.write(request);
            if (!new Decoder(calls.call(leader, Ask.ADMISSION, request.toBytes())).bool()) {
                throw Formation.refusal(
                        "The member '%s' has been removed from its cluster. To bring it back, add it again with an empty folder"
                                .formatted(options.name()));
            }
        }
    }

    /** Null, with the cause noted, if none of the others leads. */
    private @Nullable Address findLeader(MemberFile own) {
        MemberList members = own.known();
        RollCall roll = RollCall.of(members.without(options.name()), calls);
        Formation.checkCompany(options, own, roll);
        List<Greeting> fellows = roll.where(other -> own.cluster().equals(other.cluster()));
        for (Greeting fellow : fellows) {
            if (fellow.leads()) {
                return fellow.members().addressOf(fellow.name());
            }
        }
        int reached = 1 + roll.greetings().size();
        if (!members.isMajority(reached)) {
            note("the cluster has no majority, since it reaches %d of the %d members (%s)"
                    .formatted(reached, members.size(), roll.describeSilences()));
        }
        return null;
    }

    private byte[] answer(Ask ask, byte[] request) throws IOException {
        if (ask == Ask.GREETING) {
            return greeting().toBytes();
        }
        MemberFile own = file;
        Seat present = seat;
        if (own == null || present == null) {
            throw new IOException(trouble);
        }
        return switch (ask) {
            case SNAPSHOT_PIECE -> StoreCopy.serve(request, own, present.snapshots, present.log);
            case ADMISSION -> {
                var in = new Decoder(request);
                Leadership leadership = present.leadership();
                if (leadership == null || !in.uuid().equals(own.cluster())) {
                    throw new IOException("it does not lead this cluster");
                }
                yield new Encoder(1)
                        .bool(leadership.roster.admit(Voter.read(in)))
                        .toBytes();
            }
            default -> present.node.answer(ask, request);
        };
    }

    private Greeting greeting() {
        MemberFile own = file;
        if (own == null) {
            return new Greeting(options.name(), null, QueueManager.hasStore(data), false, "", options.members());
        }
        Seat present = seat;
        Leadership leadership = present == null ? null : present.leadership();
        return new Greeting(
                options.name(),
                own.cluster(),
                true,
                leadership != null,
                own.machineName(),
                leadership == null ? own.known() : leadership.roster.members());
    }

    private RollCall rollCall() {
        return RollCall.of(options.members().without(options.name()), calls);
    }

    private void save(MemberFile changed) throws IOException {
        if (!changed.equals(file)) {
            changed.write(home);
            file = changed;
        }
    }

    private void leaveSeat() {
        Seat left = seat;
        try {
            if (left != null) {
                left.close();
            }
        } catch (IOException | RuntimeException failure) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The member's store or log did not close cleanly: " + failure.getMessage());
        } finally {
            seat = null;
        }
    }

    /** Says why this member does not serve, to clients and once to the log. */
    private void note(String cause) {
        if (!cause.equals(trouble)) {
            trouble = cause;
            LOG.log(System.Logger.Level.WARNING, notLeading(cause).getMessage());
        }
    }
}
