package dev.lanner.cluster;

import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.link.ClusterKey;
import dev.lanner.cluster.link.MemberPort;
import dev.lanner.cluster.raft.Voter;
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
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One server of a cluster. It keeps its seat through failures, answers the others, and serves while it leads. */
public final class ClusterMember implements Host {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");
    private static final long STEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final MemberOptions options;
    private final MemberFolder folder;
    private final EngineOptions engineOptions;
    private final Listener listener;
    private final Calls calls;
    private final MemberPort port;
    private final Enrolment enrolment;
    private final Worker thread = new Worker("lanner-cluster", this::guardedStep);
    private final Worker preparation = new Worker("lanner-cluster-start", this::prepare);
    private volatile @Nullable Seat seat;
    private volatile boolean reopening;
    private volatile boolean preparationDue;
    private volatile boolean prepared;
    private volatile boolean ended;
    private long retryAtNanos = System.nanoTime();

    /** The member's own threads call it. */
    public interface Listener {
        /** An engine has started here. Until this first returns, only clients in this process get in. */
        void leading();

        /** The cluster does not take this server, which does nothing more and should be closed. */
        void refused(LannerException cause);
    }

    // The port and the threads call this member only later.
    @SuppressWarnings("NullAway")
    private ClusterMember(MemberOptions options, Path data, EngineOptions engineOptions, Listener listener)
            throws IOException {
        this.options = options;
        this.engineOptions = engineOptions;
        this.listener = listener;
        folder = new MemberFolder(data);
        var key = new ClusterKey(options.key());
        port = new MemberPort(options.address(), key, this::answer);
        calls = new Calls(options.address(), key);
        enrolment = new Enrolment(options, folder, calls, new Enrolled());
        try {
            port.start();
            enrolment.check();
        } catch (IOException | RuntimeException failure) {
            port.close();
            calls.close();
            throw failure;
        }
        enrolment.start();
        preparation.start();
        thread.start();
    }

    /**
     * Opens the folder as a member's, and shares it within this JVM as an embedded queue manager is. Throws if the folder
     * or the list does not fit what the other members say now. It waits neither for them nor for a leader.
     */
    public static EmbeddedManagers.Share open(
            MemberOptions options, Path data, QueueManager.Capacity capacity, Listener listener) {
        return SharedManagers.inFolder(data, capacity, engineOptions -> {
            try {
                return new ClusterMember(options, data, engineOptions, listener);
            } catch (IOException e) {
                throw new LannerException(
                        ErrorCode.STORE_FAILED, "Cannot use the folder %s: %s.".formatted(data, e), e);
            }
        });
    }

    @Override
    public Port connect(Link.Receiver receiver, Entrance entrance) {
        return (entrance.inProcess() ? driver() : preparedDriver()).connect(receiver, entrance);
    }

    @Override
    public boolean hasUsers() {
        return preparedDriver().hasUsers();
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
        enrolment.beginToStop();
        thread.stop();
        leaveSeat();
        port.close();
        calls.close();
        enrolment.awaitStop();
        preparation.stop();
    }

    private Driver preparedDriver() {
        Driver driver = driver();
        if (!prepared) {
            throw notLeading("it is about to serve");
        }
        return driver;
    }

    private Driver driver() {
        Seat present = seat;
        Leadership leadership = present == null ? null : present.leadership();
        Driver driver = leadership == null ? null : leadership.driver();
        if (driver != null) {
            return driver;
        }
        Voter leader = present == null ? null : present.node.leader();
        if (leader == null || enrolment.isFounding()) {
            throw notLeading(enrolment.trouble());
        }
        throw notLeading(
                leader.name().equals(options.name())
                        ? "it is taking over"
                        : "'%s' leads, on %s, so a URL has to name every member"
                                .formatted(leader.name(), leader.address().host()));
    }

    private LannerException notLeading(String cause) {
        return new LannerException(
                ErrorCode.UNAVAILABLE, "Member '%s' does not serve now: %s.".formatted(options.name(), cause));
    }

    /** After a failure it stays away for a moment, so that another member is elected. */
    private long guardedStep() {
        long pause = retryAtNanos - System.nanoTime();
        try {
            return pause > 0 ? pause : step();
        } catch (IOException | RuntimeException | Error failure) { // The heap may be short.
            enrolment.note("it starts again after a failure (%s)".formatted(failure.getMessage()));
            leaveSeat();
            retryAtNanos = System.nanoTime() + STEP_NANOS;
            return STEP_NANOS;
        }
    }

    private long step() throws IOException {
        if (ended) {
            leaveSeat();
            return Worker.UNTIL_WOKEN;
        } else if (reopening) {
            leaveSeat();
            folder.incoming.moveIn();
            reopening = false;
        }
        MemberFile own = folder.file();
        Seat present = seat;
        if (present == null && own != null && folder.hasStore()) {
            present = new Seat(options, own, folder.data, folder.log(own), calls, engineOptions, thread::wake);
            seat = present;
        }
        if (present != null && present.work()) {
            LOG.log(System.Logger.Level.INFO, "This member now leads the cluster.");
            preparationDue = true;
            preparation.wake();
        }
        return STEP_NANOS;
    }

    private long prepare() {
        if (preparationDue && !ended) {
            preparationDue = false;
            listener.leading();
            prepared = true;
        }
        return Worker.UNTIL_WOKEN;
    }

    private byte[] answer(Ask ask, byte[] request) throws IOException {
        if (ask == Ask.GREETING) {
            return enrolment.greeting().toBytes();
        }
        Seat present = seat;
        if (present == null) {
            throw new IOException(enrolment.trouble());
        }
        return present.answer(ask, request);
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

    private final class Enrolled implements Enrolment.Member {
        @Override
        public @Nullable Seat seat() {
            return seat;
        }

        @Override
        public String machineName() {
            return engineOptions.machineName().get();
        }

        @Override
        public void reopen() {
            reopening = true;
            thread.wake();
        }

        @Override
        public boolean isReopening() {
            return reopening;
        }

        @Override
        public void refused(LannerException cause) {
            ended = true;
            thread.wake();
            listener.refused(cause);
        }
    }
}
