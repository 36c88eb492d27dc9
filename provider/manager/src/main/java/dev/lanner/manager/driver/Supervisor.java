package dev.lanner.manager.driver;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Link;
import dev.lanner.manager.engine.Clock;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.live.Store;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a driver running: after a failed disk or engine it discards both, and recovers from what is on disk. */
public final class Supervisor implements Host {
    private static final System.Logger LOG = System.getLogger(Supervisor.class.getName());
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long PAUSE_MILLIS_MAX = 10_000;

    private final Disk disk;
    private final StoreOptions storeOptions;
    private final EngineOptions options;
    private final Clock clock;
    private final Worker recovery = new Worker("lanner-recovery", this::recover);
    private volatile @Nullable Driver driver;
    private volatile @Nullable Throwable failure;
    private long pauseMillis = FIRST_PAUSE_MILLIS;
    private long startedAt;

    public Supervisor(Disk disk, StoreOptions storeOptions, EngineOptions options, Clock clock) {
        this.disk = disk;
        this.storeOptions = storeOptions;
        this.options = options;
        this.clock = clock;
        startedAt = clock.monotonicMillis();
        driver = start(false);
        recovery.start();
    }

    @Override
    public Port connect(Link.Receiver receiver, Entrance entrance) {
        return running().connect(receiver, entrance);
    }

    @Override
    public boolean hasUsers() {
        return running().hasUsers();
    }

    private Driver running() {
        Driver running = driver;
        Throwable cause = failure;
        if (cause != null) {
            throw new LannerException(
                    ErrorCode.UNAVAILABLE,
                    "The queue manager is recovering from a failure: " + cause.getMessage(),
                    cause);
        }
        if (running == null) {
            throw new LannerException(ErrorCode.UNAVAILABLE, "The queue manager is not running.");
        }
        return running;
    }

    @Override
    public synchronized void close() {
        recovery.stop();
        discard();
    }

    private Driver start(boolean again) {
        return new Driver(workArrived -> Store.open(disk, storeOptions, workArrived), options, clock, again, cause -> {
            failure = cause;
            recovery.wake();
        });
    }

    /** Pauses longer each time that a failure follows soon after the last, so that a lasting one floods nothing. */
    private long recover() {
        Throwable cause = failure;
        if (cause == null) {
            return Worker.UNTIL_WOKEN;
        }
        try {
            if (driver == null) {
                startedAt = clock.monotonicMillis();
                Store.requireExisting(disk);
                failure = null;
                driver = start(true);
                LOG.log(System.Logger.Level.INFO, "The queue manager has recovered.");
                return 0;
            }
            discard();
            LOG.log(System.Logger.Level.ERROR, "The queue manager failed, and will recover from its journal.", cause);
        } catch (RuntimeException | Error e) { // The heap may still be short.
            failure = e;
            LOG.log(System.Logger.Level.ERROR, "The queue manager cannot recover yet: " + e.getMessage());
        }
        boolean ranLong = clock.monotonicMillis() - startedAt > PAUSE_MILLIS_MAX;
        pauseMillis = ranLong ? FIRST_PAUSE_MILLIS : Math.min(PAUSE_MILLIS_MAX, pauseMillis * 2);
        return TimeUnit.MILLISECONDS.toNanos(pauseMillis);
    }

    private void discard() {
        Driver old = driver;
        driver = null;
        if (old != null) {
            old.close();
        }
    }
}
