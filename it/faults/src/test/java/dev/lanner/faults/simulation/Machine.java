package dev.lanner.faults.simulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.Clock;
import dev.lanner.manager.engine.Connection;
import dev.lanner.manager.engine.Engine;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.engine.Limits;
import dev.lanner.manager.engine.peer.Call;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.live.Store;
import dev.lanner.manager.store.stopped.StoreWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A queue manager: the real engine, store and index on a simulated disk. What the driver's threads would do happens in
 * events, each after a delay of its own, so that every order of them comes up.
 */
final class Machine implements Clock {
    static final Entrance ENTRANCE = Entrance.network("127.0.0.1", true, true, null);

    final String name;
    final SimulatedDisk disk;

    private final World world;
    private final Timeline timeline;
    private final StoreOptions storeOptions;
    private final EngineOptions engineOptions;
    private final int flushMillisMax;
    private final int workMillisMax;
    private final int startsPerCleanOne;
    private final List<Socket> sockets = new ArrayList<>();
    private Run run;
    private int accepted;
    private long wallAhead = 1_800_000_000_000L;

    /** Whether a fault has been planned that excuses a failure of the store. */
    private boolean troubled;

    private boolean squeezed;

    Machine(String name, World world) {
        this.name = name;
        this.world = world;
        timeline = world.timeline;
        disk = new SimulatedDisk(timeline.below(Integer.MAX_VALUE));
        storeOptions =
                new StoreOptions(timeline.anyOf(List.of(64, 64, 128, 512)) * 1024, timeline.anyOf(List.of(1, 2)));
        engineOptions = new EngineOptions(
                1024 * 1024,
                timeline.anyOf(List.of(64, 256, 4096)) * 1024L,
                Limits.DEFAULT.withRoomBytes(64L * 1024 * 1024),
                () -> name,
                line -> {},
                work -> run.later(timeline.below(5), work),
                true);
        flushMillisMax = timeline.anyOf(List.of(1, 3, 20));
        startsPerCleanOne = timeline.anyOf(List.of(2, 4, 12));
        workMillisMax = timeline.anyOf(List.of(1, 5, 60));
    }

    @Override
    public long monotonicMillis() {
        return timeline.now();
    }

    @Override
    public long wallMillis() {
        return timeline.now() + wallAhead;
    }

    boolean isUp() {
        return run != null;
    }

    /** Throws if the store does not open. */
    void open() {
        timeline.trace(name, "starts");
        run = new Run();
        run.begin();
    }

    /** Null if nothing listens. */
    Socket connect() {
        return run == null ? null : Socket.connect(timeline, name + "#" + ++accepted, run::accept);
    }

    void stop() {
        timeline.trace(name, "stops");
        Run stopping = run;
        stopping.guarded(() -> {
            stopping.engine.stop();
            stopping.store.close();
            letGo(Socket::close);
        });
    }

    void restart() {
        stop();
        if (world.restarting.add(this)) {
            startSoon();
        }
    }

    /** The process dies, and with a power cut so does all that was not flushed. */
    void crash(boolean powerCut) {
        world.tally.crashes++;
        timeline.trace(name, powerCut ? "loses power" : "is killed");
        if (powerCut) {
            disk.powerCut();
        } else {
            disk.killProcess();
        }
        if (run != null) {
            run.store.abandon();
        }
        troubled = false;
        letGo(powerCut ? Socket::cut : Socket::close);
        if (world.restarting.add(this)) {
            startSoon();
        }
    }

    /** Plans a fault for one of the next calls to the disk, wherever that falls: a flush, a checkpoint, reclaim, recovery. */
    void planDiskFault(int callsMax) {
        troubled = true;
        if (timeline.oneIn(3)) {
            disk.failCall(1 + timeline.spread(callsMax));
        } else {
            disk.cutPowerAtCall(1 + timeline.spread(callsMax));
        }
    }

    /** Another program takes the disk's free space, all but this much. */
    void squeeze(long bytesLeft) {
        squeezed = true;
        disk.setCapacity(disk.usedBytes() + bytesLeft);
    }

    void giveRoom() {
        disk.setCapacity(1L << 40);
    }

    /** From now on the store has no excuse to fail. */
    void heal() {
        giveRoom();
        disk.callOffFaults();
    }

    /** Puts a backup in the place of all that the stopped machine has. */
    void restore(List<JournalPiece> pieces) throws IOException {
        for (String file : disk.names()) {
            disk.delete(file);
        }
        try (var writer = new StoreWriter(disk, storeOptions)) {
            for (JournalPiece piece : pieces) {
                for (var in = new Decoder(piece.changes()); in.remaining() > 0; ) {
                    writer.add(Change.read(in));
                }
            }
            writer.finish(pieces.get(pieces.size() - 1).store());
        }
    }

    void moveClock(long millis) {
        wallAhead += millis;
    }

    void flipBitIn(String file) {
        int size = disk.names().contains(file) ? disk.bytesOf(file).length : 0;
        if (size > 0) {
            disk.flipBit(file, timeline.below(size));
        }
    }

    /** Wherever the disk has these bytes. */
    void flipBitAtEndOf(byte[] bytes) {
        for (String file : disk.names()) {
            int at = new String(disk.bytesOf(file), ISO_8859_1).indexOf(new String(bytes, ISO_8859_1));
            if (at >= 0) {
                disk.flipBit(file, at + bytes.length - 1L);
            }
        }
    }

    /** The index can be thrown away, so no damage to it may show. */
    void damageIndex() {
        flipBitIn(IndexFile.NAME);
    }

    private void letGo(Consumer<Socket> ending) {
        run = null;
        for (Socket socket : sockets) {
            socket.listen(frame -> {}, () -> {});
            ending.accept(socket);
            socket.close();
        }
        sockets.clear();
    }

    private void startSoon() {
        timeline.after(
                1 + timeline.spread(timeline.oneIn(100 * startsPerCleanOne) ? 400_000 : 600 / startsPerCleanOne),
                () -> {
                    world.restarting.remove(this);
                    if (world.isStormy() && !timeline.oneIn(startsPerCleanOne)) {
                        planDiskFault(80);
                    }
                    try {
                        open();
                    } catch (RuntimeException failure) {
                        failed(failure);
                    }
                });
    }

    private void failed(RuntimeException failure) {
        boolean excused = failure instanceof LannerException known
                && ((known.code() == ErrorCode.STORE_FAILED && (troubled || squeezed)) || blamesIndex(known));
        if (!excused) {
            throw new Violation("Queue manager " + name + " failed with no cause", failure);
        }
        if (run != null) {
            run.store.abandon(); // As the supervisor does, while the disk may still answer.
        }
        crash(timeline.oneIn(2));
    }

    private boolean blamesIndex(Throwable failure) {
        return world.damagesIndexes && IndexFile.isDamage(failure.getCause());
    }

    /** From one opening of the store to its end. */
    final class Run {
        final Store store = Store.open(disk, storeOptions, this::workSoon);
        final Engine engine = new Engine(
                store,
                store.contents(),
                action -> timeline.after(timeline.below(2), () -> turn(action)),
                this::dial,
                Machine.this,
                engineOptions,
                false);
        private long durable;
        private long alarmAt = Long.MAX_VALUE;
        private long flushAt = Long.MAX_VALUE;
        private boolean inTurn;
        private boolean working;

        boolean isLive() {
            return run == this;
        }

        void later(long millis, Runnable action) {
            timeline.after(millis, () -> guarded(action));
        }

        /** Whatever comes in the same millisecond may share the turn. */
        void turn(Runnable action) {
            guarded(() -> {
                engine.advance(timeline.now());
                action.run();
                if (!inTurn) {
                    inTurn = true;
                    later(0, this::endTurn);
                }
            });
        }

        void keep(Socket socket) {
            sockets.removeIf(known -> !known.isOpen());
            sockets.add(socket);
            world.watch(socket);
        }

        private void begin() {
            workSoon();
            turn(() -> {});
            timeline.every(1000, this::isLive, () -> {
                turn(() -> engine.housekeep(wallMillis()));
                later(timeline.below(1000), store::tick);
            });
        }

        private void accept(Socket socket) {
            keep(socket);
            engine.advance(timeline.now());
            Connection connection = engine.connect(
                    new Link.Receiver() {
                        @Override
                        public void receive(List<Response> responses) {
                            socket.write(responses);
                        }

                        @Override
                        public void closed(String cause) {
                            socket.close();
                        }
                    },
                    ENTRANCE);
            socket.listen(frame -> turn(() -> connection.receive(Request.read(frame))), () -> turn(connection::lost));
        }

        private void dial(Call call) {
            later(timeline.below(3), () -> new PeerLine(call, this, world));
        }

        private void endTurn() {
            inTurn = false;
            engine.endTurn();
            if (engine.acknowledged() > durable) {
                store.write();
            }
            flushIfNeeded();
            long millis = engine.millisToNextAlarm();
            if (millis < alarmAt - timeline.now()) {
                long at = timeline.now() + millis;
                alarmAt = at;
                later(millis, () -> {
                    if (alarmAt == at) {
                        alarmAt = Long.MAX_VALUE;
                        turn(() -> {});
                    }
                });
            }
        }

        /** A record that nobody waits for may stay unflushed far longer than the driver would let it. */
        private void flushIfNeeded() {
            long millis = engine.awaited() > durable ? timeline.below(flushMillisMax) : 200;
            long at = timeline.now() + millis;
            if (Math.max(engine.appended(), engine.awaited()) > durable && at < flushAt) {
                flushAt = at;
                later(millis, () -> {
                    if (flushAt == at) {
                        flush();
                    }
                });
            }
        }

        private void flush() {
            flushAt = Long.MAX_VALUE;
            long position = store.flush();
            timeline.trace(name, "has flushed");
            durable = position;
            later(timeline.below(2), () -> engine.durableThrough(Math.max(position, durable)));
        }

        private void workSoon() {
            if (!working) {
                working = true;
                later(timeline.spread(workMillisMax), () -> {
                    working = false;
                    if (store.work()) {
                        workSoon();
                    }
                });
            }
        }

        private void guarded(Runnable action) {
            try {
                if (isLive()) {
                    action.run();
                }
            } catch (RuntimeException failure) {
                failed(failure);
            }
        }
    }
}
