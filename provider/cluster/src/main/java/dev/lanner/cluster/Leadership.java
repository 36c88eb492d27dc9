package dev.lanner.cluster;

import dev.lanner.cluster.raft.RaftNode;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.cluster.replica.ReplicatedStorage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.driver.Driver;
import dev.lanner.manager.driver.SystemClock;
import dev.lanner.manager.engine.EngineOptions;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One term in which this member leads, and the engine that runs in it. */
final class Leadership {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");
    private static final long HAND_OVER_SECONDS = 4;

    final long term;
    final Roster roster;

    private final RaftNode node;
    private final Replica replica;
    private final EngineOptions options;
    private final Runnable wake;
    private volatile @Nullable Driver driver;
    private volatile @Nullable Throwable failure;

    /** @param wake asks for a call of {@link #keepEngineRunning} */
    Leadership(long term, Roster roster, RaftNode node, Replica replica, EngineOptions options, Runnable wake) {
        this.term = term;
        this.roster = roster;
        this.node = node;
        this.replica = replica;
        this.options = options;
        this.wake = wake;
    }

    /** Null while none runs. */
    @Nullable
    Driver driver() {
        return failure == null ? driver : null;
    }

    /** Returns whether it has just started one, and throws if one has failed. A founder starts none until the others vote too. */
    boolean keepEngineRunning() {
        Throwable cause = failure;
        if (cause != null) {
            stopEngine();
            failure = null;
            if (!isDeposal(cause)) {
                LOG.log(
                        System.Logger.Level.ERROR,
                        "The queue manager failed, and another member may take over.",
                        cause);
                throw new IllegalStateException(cause.getMessage(), cause);
            }
            return false;
        } else if (driver != null
                || node.voters().size() == 1
                || (replica.applied().run() == 0 && !node.isSettled())) {
            return false;
        }
        try {
            driver = new Driver(
                    workArrived -> new ReplicatedStorage(replica, node, roster, workArrived),
                    options,
                    new SystemClock(),
                    false,
                    this::failed);
            return true;
        } catch (RuntimeException failed) {
            failure = failed;
            return false;
        }
    }

    /** Stops cleanly if it still leads. */
    void stopEngine() {
        Driver running = driver;
        driver = null;
        try {
            if (running != null) {
                running.close();
            }
        } catch (LannerException deposed) {
            LOG.log(System.Logger.Level.DEBUG, "The engine's last record was not taken.", deposed);
        }
    }

    /** Spares the others the wait for an election. */
    void handOver() {
        stopEngine();
        roster.heir()
                .ifPresent(heir -> node.transferTo(heir)
                        .exceptionally(notTaken -> 0L)
                        .completeOnTimeout(0L, HAND_OVER_SECONDS, TimeUnit.SECONDS)
                        .join());
    }

    private void failed(Throwable cause) {
        failure = cause;
        wake.run();
    }

    private static boolean isDeposal(Throwable cause) {
        return cause instanceof LannerException known && known.code() == ErrorCode.UNAVAILABLE;
    }
}
