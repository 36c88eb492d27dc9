package dev.lanner.manager.engine;

import dev.lanner.manager.engine.peer.Call;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.live.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** A real engine and store on a simulated disk, driven by the test's own thread and clock. */
final class Rig implements Clock {
    static final int MESSAGE_BYTES_MAX = 2 * 1024 * 1024;

    final SimulatedDisk disk;
    private final Deque<Runnable> inbox = new ArrayDeque<>();
    private final long memoryBytes;
    private final Random ids;
    private Store store;
    Engine engine;
    long monotonic = 1_000;
    long wall = 1_700_000_000_000L;
    int flushesAwaited;
    int slowHashes;
    final Deque<Call> calls = new ArrayDeque<>();
    Limits limits;
    final List<String> audit = new ArrayList<>();
    private long durable;
    private boolean running;

    Rig() {
        this(1, 4 * 1024 * 1024);
    }

    Rig(long seed, long memoryBytes) {
        this(seed, memoryBytes, Limits.DEFAULT);
    }

    Rig(long seed, long memoryBytes, Limits limits) {
        this.limits = limits;
        this.memoryBytes = memoryBytes;
        disk = new SimulatedDisk(seed);
        ids = new Random(seed);
        start();
    }

    @Override
    public long monotonicMillis() {
        return monotonic;
    }

    @Override
    public long wallMillis() {
        return wall;
    }

    WireClient client() {
        var client = new WireClient(this, new UUID(ids.nextLong(), ids.nextLong()));
        client.connect();
        return client;
    }

    void start() {
        running = true;
        inbox.clear();
        calls.clear();
        durable = 0;
        store = Store.open(disk, StoreOptions.SMALL, () -> {});
        engine = new Engine(
                store,
                store.contents(),
                inbox::add,
                calls::add,
                this,
                new EngineOptions(
                        MESSAGE_BYTES_MAX,
                        memoryBytes,
                        limits,
                        () -> "Here.example",
                        audit::add,
                        work -> {
                            slowHashes++;
                            inbox.add(work);
                        },
                        true),
                false);
    }

    void stop() {
        engine.stop();
        store.close();
    }

    void restart() {
        stop();
        start();
    }

    boolean isRunning() {
        return running;
    }

    void cutPower() {
        running = false;
        disk.powerCut();
        engine.abandon("The power failed.");
        store.abandon();
    }

    /** The action restarts from the disk as it is now. */
    Runnable backUp() {
        Runnable putBack = disk.backUp();
        return () -> {
            cutPower();
            putBack.run();
            start();
        };
    }

    void crashAndRestart() {
        cutPower();
        start();
    }

    /** Runs until nothing more happens. It flushes only what someone waits for. */
    void settle() {
        boolean more = true;
        while (more) {
            engine.endTurn();
            more = engine.awaited() > durable;
            if (more) {
                flushesAwaited++;
                flush();
            }
            more |= work();
            more |= answerOneRead();
        }
    }

    void flush() {
        durable = store.flush();
        engine.durableThrough(durable);
    }

    boolean work() {
        return store.work();
    }

    boolean answerOneRead() {
        Runnable answer = inbox.poll();
        if (answer != null) {
            answer.run();
        }
        return answer != null;
    }

    void tick() {
        engine.housekeep(wall);
        engine.endTurn();
        flush();
        store.tick();
    }

    void skip(long millis) {
        monotonic += millis;
        wall += millis;
        engine.advance(monotonic);
    }

    void advance(long millis) {
        skip(millis);
        settle();
    }
}
