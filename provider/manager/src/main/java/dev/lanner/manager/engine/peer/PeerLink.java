package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.OwnIdentity;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.intake.Intake;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.security.Lookup;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One link to a peer, whoever opened it: the introductions, the window, and the streams in both directions. */
public final class PeerLink {
    /** Null on a link that the peer opened. */
    final @Nullable Call call;

    private final Line line;
    private final Switchboard switchboard;
    private final Forwarding forwarding;
    private final World world;
    private final String ownName;
    private final Batching batching;
    private final Map<Long, Outflow> outflows = new LinkedHashMap<>();
    private final Set<Outflow> withWork = new LinkedHashSet<>();
    private final Map<Long, Inflow> inflows = new LinkedHashMap<>();
    private final Set<Inflow> toAnswer = new LinkedHashSet<>();
    /** What had been seen of the peer before it could make its {@link PeerFrame.Reckoning}. */
    private final Map<UUID, Long> seenAtStart = new HashMap<>(2);

    private @Nullable Known known;
    private boolean up;
    private boolean closed;
    private boolean inBatch;
    private long bytesOnTheWay;
    private long bytesTaken;

    /** The peer, once it has introduced itself. */
    private record Known(Peer peer, Ledger ledger, ArrivalCheck arrivals, boolean joins) {}

    // The batching calls this link only later.
    @SuppressWarnings("NullAway")
    PeerLink(Line line, @Nullable Call call, Switchboard switchboard, Forwarding forwarding) {
        this.line = line;
        this.call = call;
        this.switchboard = switchboard;
        this.forwarding = forwarding;
        world = forwarding.surroundings.world();
        ownName = QueueName.foldCase(world.identity().name());
        batching = new Batching(world.time(), this::pump);
        if (call != null) {
            introduceTo(call.peer);
        }
    }

    public void receive(PeerFrame frame) {
        if (known == null && frame instanceof PeerFrame.Introduce introduce) {
            meet(introduce);
        } else if (known != null && !up && frame instanceof PeerFrame.Reckoning reckoning) {
            reckon(reckoning);
        } else if (!up) {
            throw Decoder.malformed("a peer did not introduce itself first");
        } else if (frame instanceof PeerFrame.Cargo cargo) {
            Inflow inflow = inflows.computeIfAbsent(cargo.stream(), this::newInflow);
            bytesTaken += cargo.cost();
            toAnswer.add(inflow);
            forwarding.atEndOfTurn(this);
            inflow.take(cargo);
        } else if (frame instanceof PeerFrame.Answer answer) {
            withOutflow(answer.stream(), outflow -> outflow.answered(answer));
        } else if (frame instanceof PeerFrame.Again again) {
            withOutflow(again.stream(), outflow -> outflow.again(again));
        } else if (frame instanceof PeerFrame.Progress progress) {
            if (progress.bytes() < 0 || progress.bytes() > bytesOnTheWay) {
                throw Decoder.malformed("a peer has taken more than it was sent");
            }
            known().ledger().see(progress.count());
            addOnTheWay(-progress.bytes());
            pump();
        } else if (frame instanceof PeerFrame.Settled settled) {
            forgetAllBut(Set.copyOf(settled.streams()));
        } else {
            forwarding.registry.receive(frame, this);
        }
    }

    /** The connection has ended. */
    public void closed(String cause) {
        closed = true;
        up = false;
        batching.stop();
        addOnTheWay(-bytesOnTheWay);
        outflows.values().forEach(Outflow::close);
        inflows.values().forEach(Inflow::close);
        switchboard.closed(this, known == null ? null : known.peer(), cause);
    }

    /** What it may be told of the directory may have changed. */
    public void rightsChanged() {
        if (up && joins()) {
            forwarding.registry.tellAll(this);
        }
    }

    boolean hasMet() {
        return known != null;
    }

    boolean isWith(Peer peer) {
        return peer.equals(known != null ? known.peer() : call != null ? call.peer : null);
    }

    boolean isUp() {
        return up;
    }

    /** Whether the peer takes this queue manager for its directory. */
    boolean joins() {
        return known().joins();
    }

    Peer peer() {
        return known().peer();
    }

    String peerName() {
        return peer().name();
    }

    String ownName() {
        return ownName;
    }

    Lookup lookup() {
        return line.lookup();
    }

    void dismiss(ErrorCode code, String cause) {
        line.dismiss().accept(new LannerException(code, cause));
    }

    void queueChanged(Queue queue) {
        withWork.add(outflows.computeIfAbsent(
                queue.id(), id -> new Outflow(queue, this, forwarding.surroundings.queues(), world)));
        pump();
    }

    /** For a queue that is empty. */
    void letGo(Queue queue) {
        Outflow outflow = outflows.remove(queue.id());
        if (outflow != null) {
            withWork.remove(outflow);
            outflow.close();
        }
    }

    @Nullable
    Outflow outflowOf(Queue queue) {
        return outflows.get(queue.id());
    }

    boolean hasRoom() {
        return forwarding.windows.hasRoomBeside(bytesOnTheWay);
    }

    /** A queue that was empty for a moment may since have been given another route. */
    boolean isWayOf(Queue queue) {
        return equals(forwarding.linkOf(queue));
    }

    /** A message of this queue is about to be transmitted. */
    void carries(Queue queue) {
        forwarding.routes.take(queue, peer());
        known().ledger().wasSentTo = true;
    }

    /** A batch is counted before it goes, so that no backup from before it can pass for the present folder. */
    void sendCargo(PeerFrame.Cargo frame) {
        batching.frameSent(!inBatch);
        if (!inBatch) {
            inBatch = true;
            tellProgress();
            forwarding.atEndOfTurn(this);
        }
        addOnTheWay(frame.cost());
        known().ledger().save();
        send(frame);
    }

    /** Every frame waits until all that has happened here is on disk, so a crash never takes back what a peer has heard. */
    void send(PeerFrame frame) {
        line.out().send(new Response.Peer(frame), world.recorder().position());
    }

    void endTurn() {
        inBatch = false;
        if (!closed && !toAnswer.isEmpty()) {
            tellProgress();
        }
    }

    private void tellProgress() {
        send(new PeerFrame.Progress(known().ledger().countUp(), bytesTaken));
        bytesTaken = 0;
        toAnswer.forEach(Inflow::answer);
        toAnswer.clear();
    }

    void tellSettled() {
        send(new PeerFrame.Settled(forwarding.routes.streamsTo(peer())));
    }

    LannerException usedAKeyTwice() {
        return known().ledger().usedAKeyTwice(peerName());
    }

    private void introduceTo(Peer peer) {
        OwnIdentity identity = world.identity();
        seenAtStart.put(peer.id, switchboard.seenOf(peer));
        send(new PeerFrame.Introduce(ownName, identity.id(), identity.former(), peer.settings.directory()));
    }

    private void meet(PeerFrame.Introduce introduce) {
        Peer peer = switchboard.identify(this, introduce);
        Ledger ledger = switchboard.ledgerOf(peer);
        boolean authenticated = call != null || lookup().permit().stamp().isAuthenticated();
        known = new Known(
                peer,
                ledger,
                new ArrivalCheck(
                        peer, forwarding.peers, ledger, lookup(), forwarding.surroundings.queues(), authenticated),
                introduce.joins());
        if (call == null) {
            introduceTo(peer);
        }
        send(ledger.reckoningOf(forwarding.startedAt));
    }

    private void reckon(PeerFrame.Reckoning theirs) {
        known().ledger().check(theirs, seenAtStart.getOrDefault(peer().id, 0L), ownName, peerName());
        switchboard.adopt(this);
        known().ledger().accept(theirs);
        up = true;
        tellProgress(); // From now on, the peer knows any earlier link's reckoning to be out of date.
        tellSettled();
        forwarding.linkUp(this);
    }

    private void addOnTheWay(long bytes) {
        bytesOnTheWay += bytes;
        forwarding.windows.add(bytes);
    }

    private void pump() {
        if (batching.isHolding()) {
            return;
        }
        while (!withWork.isEmpty() && hasRoom()) {
            Outflow next = withWork.iterator().next();
            withWork.remove(next);
            if (next.pump()) {
                withWork.add(next);
            }
        }
    }

    private void forgetAllBut(Set<Long> streams) {
        toAnswer.forEach(Inflow::answer);
        inflows.entrySet().stream()
                .filter(each -> !streams.contains(each.getKey()))
                .forEach(each -> each.getValue().close());
        inflows.keySet().retainAll(streams);
        known().ledger().keepOnly(streams);
    }

    private Inflow newInflow(long stream) {
        ArrivalCheck arrivals = known().arrivals();
        return new Inflow(
                stream,
                known().ledger().marksOf(stream),
                this,
                arrivals,
                new Intake(arrivals.uses(), line.allowance(), forwarding.surroundings),
                forwarding.surroundings);
    }

    private void withOutflow(long stream, Consumer<Outflow> action) {
        Outflow outflow = outflows.get(stream);
        if (outflow != null) {
            action.accept(outflow);
        }
    }

    private Known known() {
        return Objects.requireNonNull(known);
    }
}
