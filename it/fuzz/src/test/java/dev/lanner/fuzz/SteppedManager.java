package dev.lanner.fuzz;

import dev.lanner.manager.engine.Clock;
import dev.lanner.manager.engine.Engine;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.engine.Limits;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.live.Store;
import java.util.ArrayDeque;
import java.util.Deque;

/** A real engine and store in memory, driven by the calling thread. It opens no socket. */
final class SteppedManager implements Clock, AutoCloseable {
    /** For the store's buffers and files. */
    static final long FIXED_BYTES_MAX = 64 << 20;

    static final StoreOptions STORE = new StoreOptions(64 * 1024, 1);

    final Engine engine;
    private final Store store;
    private final Deque<Runnable> inbox = new ArrayDeque<>();
    private long millis = 1_000;

    SteppedManager(Disk disk) {
        store = Store.open(disk, STORE, () -> {});
        try {
            var options =
                    new EngineOptions(1 << 20, 1 << 20, Limits.DEFAULT, () -> "here", line -> {}, inbox::add, false);
            engine = new Engine(store, store.contents(), inbox::add, call -> {}, this, options, false);
        } catch (RuntimeException e) {
            store.abandon();
            throw e;
        }
    }

    @Override
    public long monotonicMillis() {
        return millis;
    }

    @Override
    public long wallMillis() {
        return 1_700_000_000_000L + millis;
    }

    /** Lets this time pass, and runs until nothing more happens. */
    void settle(long passing) {
        millis += passing;
        engine.advance(millis);
        engine.housekeep(wallMillis());
        long durable = -1;
        while (true) {
            engine.endTurn();
            if (engine.awaited() > durable) {
                durable = store.flush();
                engine.durableThrough(durable);
            } else if (!inbox.isEmpty()) {
                inbox.remove().run();
            } else if (!store.work() && inbox.isEmpty()) {
                return;
            }
        }
    }

    @Override
    public void close() {
        store.abandon();
    }
}
