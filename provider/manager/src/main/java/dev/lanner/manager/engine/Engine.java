package dev.lanner.manager.engine;

import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Counters;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Memory;
import dev.lanner.manager.engine.base.OwnIdentity;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.Room;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Dispatchers;
import dev.lanner.manager.engine.delivery.Outbox;
import dev.lanner.manager.engine.intake.Intake;
import dev.lanner.manager.engine.peer.Call;
import dev.lanner.manager.engine.peer.Forwarding;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.engine.security.Logins;
import dev.lanner.manager.engine.security.Security;
import dev.lanner.manager.engine.topic.Subscriptions;
import dev.lanner.manager.engine.topic.Topics;
import dev.lanner.manager.engine.transaction.Branches;
import dev.lanner.manager.engine.transaction.PreparedBranches;
import dev.lanner.manager.store.Contents;
import dev.lanner.manager.store.Storage;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * The engine's face to whoever drives it. A turn is any number of calls and then {@link #endTurn}, which delivers what
 * can be delivered and appends the turn's changes to the journal. The driver then flushes as far as {@link #awaited},
 * and reports back with {@link #durableThrough}.
 */
public final class Engine {
    private final World world;
    private final Outbox outbox;
    private final Queues queues;
    private final Dispatchers dispatchers;
    private final Subscriptions subscriptions;
    private final Forwarding forwarding;
    private final Security security;
    private final Memos memos;
    private final Clients clients;
    private final Runnable dispatch;

    /**
     * Starts from what the store holds.
     *
     * @param inbox runs an action as a turn of its own; the store's thread calls it
     * @param dialer opens a link to a peer, without blocking, and ends in {@link #answered} or {@link Call#failed}
     * @param sameProcess whether an earlier engine on this store ran in this JVM, so that its in-process clients live
     */
    public Engine(
            Storage storage,
            Contents contents,
            Executor inbox,
            Consumer<Call> dialer,
            Clock clock,
            EngineOptions options,
            boolean sameProcess) {
        var recorder = new Recorder(storage, inbox);
        var time = new Time(recorder, contents, clock.monotonicMillis(), clock.wallMillis());
        world = new World(
                recorder,
                time,
                new Counters(recorder, contents),
                new Memory(options.memoryBytes(), new Room(options.limits().roomBytes())),
                new OwnIdentity(recorder, contents, options.machineName()));
        outbox = new Outbox(recorder, options.memoryBytes());
        queues = new Queues(contents, world);
        dispatchers = new Dispatchers(queues, world, options.limits().consumers());
        var topics = new Topics(contents, queues, world);
        subscriptions = new Subscriptions(topics, queues, dispatchers, world);
        security = new Security(contents, queues, world, options.audit());
        var logins = new Logins(security, time, options.slowWork(), inbox);
        forwarding = new Forwarding(
                contents,
                new Intake.Surroundings(queues, topics, world, options.messageBytesMax()),
                options.dials() ? dialer : null);
        var prepared = new PreparedBranches(contents, queues, world);
        var branches = new Branches(prepared, queues, world);
        memos = new Memos(contents, world);
        var services = new Services(
                options,
                world,
                queues,
                dispatchers,
                topics,
                subscriptions,
                branches,
                prepared,
                security,
                logins,
                forwarding,
                memos,
                new Backups(world),
                outbox);
        clients = new Clients(contents, services, sameProcess);
        Consumer<Queue> forward = forwarding::queueChanged;
        dispatch = () -> dispatchers.run(forward);
        Item.Kind.RESTORE.in(contents).forEach(this::takeNewIdentity);
    }

    /** The one random choice that the engine makes: copies of one backup must not agree on their id. */
    private void takeNewIdentity(Item.Saved mark) {
        forwarding.renew(UUID.randomUUID());
        var item = new Item(world.recorder(), Item.Kind.RESTORE, out -> {});
        item.succeed(mark);
        item.delete();
        System.getLogger(Engine.class.getName())
                .log(
                        System.Logger.Level.INFO,
                        "This store comes from a backup or a salvage. Its id is now {0}, its messages are flagged as redelivered, and any prepared XA branch waits for an operator.",
                        world.identity().id());
    }

    /** An in-process link is never dropped for silence, and its client ends with this process. */
    public Connection connect(Link.Receiver receiver, Entrance entrance) {
        return clients.connect(outbox.outlet(receiver), entrance);
    }

    /**
     * A peer has welcomed this queue manager. The receiver gets a {@link Response.Peer} for each frame to send it, and the
     * connection takes a {@link Request.Peer} for each that comes.
     */
    public Connection answered(Call call, Link.Receiver receiver, Entrance entrance) {
        Connection connection = connect(receiver, entrance);
        connection.openTo(call);
        return connection;
    }

    public boolean hasUsers() {
        return security.hasUsers();
    }

    public void advance(long monotonicMillis) {
        world.time().advance(monotonicMillis);
    }

    /** To be called about once a second. */
    public void housekeep(long wallMillis) {
        world.time().compareWithWall(wallMillis);
        queues.housekeep(dispatchers::isOpen);
        subscriptions.housekeep();
        memos.housekeep();
        forwarding.housekeep(dispatchers::isOpen);
    }

    public void endTurn() {
        world.time().ringAlarms();
        outbox.resume(dispatch);
        dispatch.run();
        queues.keepWithinMemory();
        dispatch.run();
        forwarding.endTurn();
        world.recorder().close();
        outbox.transmit();
    }

    public void durableThrough(long position) {
        outbox.durableThrough(position);
        outbox.transmit();
    }

    /** The position of the last record. */
    public long appended() {
        return world.recorder().position();
    }

    /** The last position that a response or a read is waiting for. */
    public long awaited() {
        return world.recorder().awaited();
    }

    /** How many of the busy sessions that the last flush answered have yet to ask for another. */
    public int expectedBack() {
        return outbox.expectedBack();
    }

    /** The last position that holds an automatic acknowledgement, which should not stay in this process alone. */
    public long acknowledged() {
        return world.recorder().acknowledged();
    }

    /** When a turn is next needed even if nothing arrives, or {@link Long#MAX_VALUE}. */
    public long millisToNextAlarm() {
        return world.time().millisToNextAlarm();
    }

    /** Closes every link, and records that this run ended cleanly. */
    public void stop() {
        forwarding.stop();
        clients.stop();
        queues.lowerDeliveryMarks();
        world.time().save();
        world.recorder().close();
    }

    /** Closes every link and touches nothing else, because the engine is being discarded. */
    public void abandon(String cause) {
        clients.abandon(cause);
    }
}
