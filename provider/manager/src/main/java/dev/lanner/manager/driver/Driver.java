package dev.lanner.manager.driver;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Link;
import dev.lanner.manager.engine.Clock;
import dev.lanner.manager.engine.Connection;
import dev.lanner.manager.engine.Engine;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.engine.peer.Call;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.store.DrivenStorage;
import dev.lanner.manager.store.journal.Damage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** One engine and its store, from opening until a stop or a failure. Any thread may call it. */
public final class Driver {
    private static final long HOUSEKEEPING_MILLIS = 1_000;
    private static final long HANG_UP_SECONDS = 2;

    private final DrivenStorage store;
    private final Clock clock;
    private final Consumer<Throwable> onFailure;
    private final ReentrantLock lock = new ReentrantLock();
    private final Worker flushThread = new Worker("lanner-flush", () -> guarded(this::flushStep));
    private final Worker storeThread = new Worker("lanner-store", () -> guarded(this::storeStep));
    private final Worker alarmThread = new Worker("lanner-alarms", () -> guarded(this::alarmStep));
    private final Flusher flusher;
    private final Engine engine;
    private final Set<DialedLink> dialed = ConcurrentHashMap.newKeySet();
    private final List<Runnable> waitingForStore = new ArrayList<>();
    private volatile boolean anyWaitingForStore;
    private volatile boolean ended;
    private long alarmThreadWakesAt;
    private long housekeepingAt;
    private long storeTickAt;

    /**
     * Opens the store and starts the engine.
     *
     * @param opener is given what to call when the storage has work for its thread
     * @param onFailure told once if the disk or the engine fails; every link is closed by then, and another thread must
     *     call {@link #close}
     */
    // The callbacks that are handed out here run only after the threads have started.
    @SuppressWarnings("NullAway")
    public Driver(
            Function<Runnable, DrivenStorage> opener,
            EngineOptions options,
            Clock clock,
            boolean sameProcess,
            Consumer<Throwable> onFailure) {
        this.clock = clock;
        this.onFailure = onFailure;
        store = opener.apply(storeThread::wake);
        try {
            flusher = new Flusher(store, System::nanoTime, this::durableThrough, flushThread::wake);
            engine = startEngine(options, sameProcess);
            housekeepingAt = clock.monotonicMillis() + HOUSEKEEPING_MILLIS;
            storeTickAt = housekeepingAt;
            flushThread.start();
            storeThread.start();
            alarmThread.start();
        } catch (RuntimeException | Error e) {
            stopThreads();
            store.abandon();
            throw e;
        }
    }

    /** A stored item can pass its checksum and still make no sense. */
    private Engine startEngine(EngineOptions options, boolean sameProcess) {
        try {
            return new Engine(store, store.contents(), this::turn, this::dial, clock, options, sameProcess);
        } catch (RuntimeException e) {
            throw e instanceof LannerException known && known.code() != ErrorCode.MALFORMED
                    ? known
                    : Damage.unreadable(store.disk(), "an item", e);
        }
    }

    public Port connect(Link.Receiver receiver, Entrance entrance) {
        return open(() -> engine.connect(receiver, entrance));
    }

    private void dial(Call call) {
        var link = new DialedLink(this, call);
        dialed.add(link);
        link.start();
    }

    void forget(DialedLink link) {
        dialed.remove(link);
    }

    Port answered(Call call, Link.Receiver receiver, Entrance entrance) {
        return open(() -> engine.answered(call, receiver, entrance));
    }

    private Port open(Supplier<Connection> connector) {
        lock.lock();
        try {
            if (ended) {
                throw new LannerException(ErrorCode.UNAVAILABLE, "The queue manager is not running.");
            }
            engine.advance(clock.monotonicMillis());
            return new Port(this, connector.get());
        } finally {
            lock.unlock();
        }
    }

    public boolean hasUsers() {
        lock.lock();
        try {
            return engine.hasUsers();
        } finally {
            lock.unlock();
        }
    }

    /** Runs an action in the engine and ends the turn. */
    void turn(Runnable action) {
        long appended;
        long awaited;
        long acknowledged;
        lock.lock();
        try {
            if (!run(action) || !run(engine::endTurn)) {
                return;
            }
            appended = engine.appended();
            awaited = engine.awaited();
            acknowledged = engine.acknowledged();
            flusher.expect(engine.expectedBack());
            if (engine.millisToNextAlarm() < alarmThreadWakesAt - clock.monotonicMillis()) {
                alarmThreadWakesAt = 0;
                alarmThread.wake();
            }
        } finally {
            lock.unlock();
        }
        try {
            flusher.afterTurn(appended, awaited, acknowledged);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    /** Runs an action in the engine, as part of a turn that the caller will end. Returns false if the engine has ended. */
    boolean run(Runnable action) {
        lock.lock();
        try {
            if (!ended) {
                engine.advance(clock.monotonicMillis());
                action.run();
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        } finally {
            lock.unlock();
        }
        return !ended;
    }

    boolean isBehind() {
        return store.isBehind() && !ended;
    }

    void whenCaughtUp(Runnable action) {
        synchronized (waitingForStore) {
            waitingForStore.add(action);
            anyWaitingForStore = true;
        }
        flusher.hurry();
        storeThread.wake();
        releaseIfCaughtUp();
    }

    /** Stops cleanly, or lets go of the store after a failure. */
    public void close() {
        boolean clean;
        lock.lock();
        try {
            clean = run(engine::stop);
            ended = true;
        } finally {
            lock.unlock();
        }
        releaseIfCaughtUp();
        stopThreads();
        if (clean) {
            store.close();
        } else {
            store.abandon();
        }
    }

    private void stopThreads() {
        List.of(alarmThread, flushThread, storeThread).forEach(Worker::stop);
        dialed.forEach(DialedLink::hangUp);
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(HANG_UP_SECONDS);
        dialed.forEach(link -> link.awaitEnd(deadlineNanos));
    }

    private void durableThrough(long position) {
        run(() -> {
            engine.durableThrough(position);
            flusher.answered(engine.expectedBack());
        });
    }

    private long flushStep() {
        long nanos = flusher.step();
        releaseIfCaughtUp();
        return nanos;
    }

    private long storeStep() {
        boolean more = store.work();
        releaseIfCaughtUp();
        long now = clock.monotonicMillis();
        if (now >= storeTickAt) {
            storeTickAt = now + HOUSEKEEPING_MILLIS;
            store.tick();
            return 0;
        }
        return more ? Worker.AFTER_OTHERS : TimeUnit.MILLISECONDS.toNanos(storeTickAt - now);
    }

    private long alarmStep() {
        turn(() -> {
            if (clock.monotonicMillis() >= housekeepingAt) {
                housekeepingAt = clock.monotonicMillis() + HOUSEKEEPING_MILLIS;
                engine.housekeep(clock.wallMillis());
            }
        });
        lock.lock();
        try {
            long now = clock.monotonicMillis();
            long millis = Math.min(engine.millisToNextAlarm(), housekeepingAt - now);
            alarmThreadWakesAt = now + millis;
            return TimeUnit.MILLISECONDS.toNanos(millis);
        } finally {
            lock.unlock();
        }
    }

    private void releaseIfCaughtUp() {
        if (anyWaitingForStore && !isBehind()) {
            List<Runnable> released;
            synchronized (waitingForStore) {
                released = List.copyOf(waitingForStore);
                waitingForStore.clear();
                anyWaitingForStore = false;
            }
            released.forEach(Runnable::run);
        }
    }

    private long guarded(LongSupplier step) {
        try {
            return ended ? Worker.UNTIL_WOKEN : step.getAsLong();
        } catch (RuntimeException | Error e) {
            fail(e);
            return Worker.UNTIL_WOKEN;
        }
    }

    /** After a failure nothing in memory can be trusted, so nothing more is confirmed or written. */
    private void fail(Throwable cause) {
        lock.lock();
        try {
            if (ended) {
                return;
            }
            ended = true;
            onFailure.accept(cause);
            engine.abandon("The queue manager is recovering from a failure: " + cause.getMessage());
        } finally {
            lock.unlock();
        }
        releaseIfCaughtUp();
    }
}
