package dev.lanner.msmq;

import dev.lanner.client.Admin;
import dev.lanner.client.PeerAdmin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.PublicQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection, and the sessions that calls borrow on it. Queue objects hold nothing themselves, so making one for each
 * message is cheap and forgetting one leaks nothing. A session closes once it has been idle for half a minute, and the
 * connection with the last session.
 */
final class Link {
    private static final int IDLE_LANES_MAX = 128;

    /** Idleness is counted in sweeps, which spares each call a look at the clock. */
    private static final int IDLE_SWEEPS = 7;

    private static final Executor AFTER_A_WHILE =
            CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS, Background.THREADS);

    private final Source source;
    private final Executor afterAWhile;
    private final Set<Lane> lanes = new HashSet<>();

    /** The last one used comes first. */
    private final Deque<Lane> idle = new ArrayDeque<>();

    private final Map<QueueName, Lane.Reader> lastReaders = new ConcurrentHashMap<>();
    /** By host and URL. */
    private final Map<List<String>, Link> toPeers = new ConcurrentHashMap<>();

    private final ExitHook confirmingAtExit = new ExitHook(this::confirmAll);

    private long sweeps;
    private int opening;
    private boolean sweeping;
    private boolean closed;

    private volatile @Nullable UUID manager;

    Link(Source source) {
        this(source, AFTER_A_WHILE);
    }

    /** @param afterAWhile runs each sweep, later and on another thread */
    Link(Source source, Executor afterAWhile) {
        this.afterAWhile = afterAWhile;
        this.source = source;
    }

    <T extends @Nullable Object> T admin(Function<Admin, T> work) {
        return call(take(null), lane -> work.apply(lane.client.admin()));
    }

    PeerAdmin.Location locate(QueueName queue) {
        return call(take(null), lane -> lane.client.peers().locate(queue));
    }

    List<PublicQueue> publicQueues() {
        return call(take(null), lane -> lane.client.peers().publicQueues());
    }

    /** The link to a peer of this one's queue manager. It closes with this one. */
    Link towards(PeerAdmin.Location peer) {
        return toPeers.computeIfAbsent(
                List.of(peer.host(), peer.url()),
                key -> new Link(new PeerSource(this, peer, source.isContainer()), afterAWhile));
    }

    /** Does the work, and gives the lane back. */
    <T extends @Nullable Object> T call(Lane lane, Function<Lane, T> work) {
        boolean loginRefused = false;
        try {
            return work.apply(lane);
        } catch (LannerException failure) {
            loginRefused = failure.code() == ErrorCode.LOGIN_REFUSED;
            throw MessageQueueException.of(failure);
        } finally {
            give(lane);
            if (loginRefused) {
                closeIdle(0); // That connection is of no more use, and the next may have a new password.
            }
        }
    }

    /** A lane that has served this queue, so that it has its consumer, and its late refusals are that queue's. */
    Lane take(@Nullable QueueName queue) {
        Lane lane = takeIdle(queue);
        if (lane == null) {
            lane = Objects.requireNonNull(add(source::open));
            lane.queue = queue;
            lane.reusable = !source.isContainer();
        }
        lane.lastUser = Thread.currentThread();
        return lane;
    }

    @Nullable
    Lane takeEnlisted() {
        return source instanceof UrlSource ? null : add(source::enlisted);
    }

    void give(Lane lane) {
        Lane surplus = lane;
        synchronized (this) {
            if (lane.reusable && !closed) {
                lane.idleSinceSweep = sweeps;
                idle.addFirst(lane);
                surplus = idle.size() > IDLE_LANES_MAX ? idle.removeLast() : null;
            }
        }
        if (surplus != null && surplus.equals(lane)) {
            discard(lane);
        } else if (surplus != null) {
            discardQuietly(surplus);
        }
    }

    /**
     * One thread must get a queue's messages in order, even if its calls use different consumers, as two open
     * transactions do. So the consumer that it used before returns what it has read ahead.
     */
    void keepOrder(QueueName queue, Lane.Reader reader) {
        Thread thread = Thread.currentThread();
        Lane.Reader before = lastReaders.get(queue);
        if (!reader.equals(before)) {
            lastReaders.put(queue, reader);
            if (before != null && thread.equals(before.lastUser)) {
                before.returnReadAhead();
            }
        }
        reader.lastUser = thread;
    }

    /** Ends one queue object's waits and consumers. */
    void release(long owner) {
        // Every wait ends before the first round trip, which a stalled link would hold up.
        List<Lane> withConsumers =
                snapshot().stream().filter(lane -> lane.release(owner)).toList();
        withConsumers.forEach(Lane::awaitHeard);
    }

    /** Waits for the express sends to this queue, and throws if one was refused. */
    void confirm(QueueName queue) {
        snapshot().stream().filter(lane -> queue.equals(lane.queue)).forEach(Lane::confirm);
    }

    /** Express sends do not wait, and a program may end without closing its queues. */
    void confirmAtExit() {
        if (!source.isContainer()) {
            confirmingAtExit.add();
        }
    }

    void checkMayUseThreads() {
        give(take(null));
        if (source.isContainer()) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.UNSUPPORTED_OPERATION,
                    "An application in a container cannot use a listener or an asynchronous call."
                            + " Use a message-driven bean, or a plain receive.");
        }
    }

    boolean reachesSameManagerAs(Link other) {
        return equals(other) || manager().equals(other.manager());
    }

    /** Closes the sessions that are not in use, here and towards peers, and each connection that then has none. */
    void closeAllIdle() {
        toPeers.values().forEach(peer -> peer.closeIdle(0));
        closeIdle(0);
    }

    /** Ends every session, in use or not. Throws the first refusal that they had not reported. */
    void close() {
        synchronized (this) {
            closed = true;
            idle.clear();
        }
        toPeers.values().forEach(peer -> Background.logFailure(peer::close));
        MessageQueueException firstRefusal = null;
        List<Lane> stillListening = new ArrayList<>();
        for (Lane lane : snapshot()) {
            try {
                if (lane.hasListener && !lane.session.endDelivery()) {
                    stillListening.add(lane); // It is the caller or waits for it, and its message must still count.
                } else {
                    discard(lane);
                }
            } catch (MessageQueueException refusal) {
                firstRefusal = firstRefusal == null ? refusal : firstRefusal;
            }
        }
        if (stillListening.isEmpty()) {
            disconnect();
        } else {
            Background.finishClosing(() -> {
                stillListening.forEach(this::discardQuietly);
                disconnect();
            });
        }
        if (firstRefusal != null) {
            throw firstRefusal;
        }
    }

    private void disconnect() {
        Background.logFailure(detach());
        if (source instanceof UrlSource own) {
            own.close();
        }
    }

    private UUID manager() {
        UUID known = manager;
        if (known == null) {
            known = admin(Admin::machine).id();
            manager = known;
        }
        return known;
    }

    /** Prefers the thread's own, whose read-ahead it would otherwise have to return. */
    private synchronized @Nullable Lane takeIdle(@Nullable QueueName queue) {
        Lane found = null;
        for (Lane lane : idle) {
            if (Objects.equals(lane.queue, queue)) {
                if (Thread.currentThread().equals(lane.lastUser)) {
                    found = lane;
                    break;
                }
                found = found == null ? lane : found;
            }
        }
        if (found != null && found.equals(idle.peekFirst())) {
            idle.removeFirst();
        } else if (found != null) {
            idle.remove(found);
        }
        return found;
    }

    /** Opens without the lock, because a container's pool may wait for a lane that another thread is giving back. */
    private @Nullable Lane add(Supplier<@Nullable Lane> opener) {
        synchronized (this) {
            checkOpen();
            opening++;
        }
        Lane lane = null;
        try {
            lane = opener.get();
        } catch (LannerException failure) {
            throw MessageQueueException.of(failure);
        } finally {
            synchronized (this) {
                opening--;
                if (lane != null) {
                    lanes.add(lane);
                }
                if (!sweeping && !source.isContainer()) {
                    sweeping = true;
                    afterAWhile.execute(this::sweep);
                }
            }
        }
        if (lane != null && isClosed()) { // The close may have missed it.
            discardQuietly(lane);
            checkOpen();
        }
        return lane;
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private void checkOpen() {
        if (isClosed()) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.INVALID_HANDLE, "The MessageQueues is closed, so nothing was done.");
        }
    }

    private void sweep() {
        synchronized (this) {
            sweeps++;
        }
        closeIdle(IDLE_SWEEPS);
        synchronized (this) {
            sweeping = !lanes.isEmpty() || opening > 0;
            if (sweeping) {
                afterAWhile.execute(this::sweep);
            }
        }
    }

    private void closeIdle(int forSweeps) {
        List<Lane> stale = new ArrayList<>();
        synchronized (this) {
            while (!idle.isEmpty() && sweeps - idle.getLast().idleSinceSweep >= forSweeps) {
                stale.add(idle.removeLast());
            }
        }
        stale.forEach(this::discardQuietly);
        lastReaders.values().removeIf(Lane.Reader::isGone);
        Runnable disconnect;
        synchronized (this) {
            disconnect = lanes.isEmpty() && opening == 0 ? detach() : () -> {};
        }
        Background.logFailure(disconnect);
    }

    private void discardQuietly(Lane lane) {
        Background.logFailure(() -> discard(lane));
    }

    private void discard(Lane lane) {
        try {
            lane.close();
        } catch (LannerException failure) {
            throw MessageQueueException.of(failure);
        } finally {
            synchronized (this) {
                lanes.remove(lane);
            }
        }
    }

    private synchronized List<Lane> snapshot() {
        return List.copyOf(lanes);
    }

    private void confirmAll() {
        snapshot().stream()
                .filter(lane -> lane.client.isConnected())
                .forEach(lane -> Background.logFailure(lane::confirm));
    }

    private synchronized Runnable detach() {
        confirmingAtExit.remove();
        manager = null;
        return source.detach();
    }
}
