package dev.lanner.manager.engine.peer;

import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.intake.Intake;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.store.Contents;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The engine's face to forwarding: it brings outgoing queues and links together, and lets unused queues go. */
public final class Forwarding {
    private static final long TIDY_MILLIS = Duration.ofMinutes(5).toMillis();

    final Intake.Surroundings surroundings;
    final Peers peers;
    final Routes routes;
    final Registry registry;
    final Switchboard switchboard;
    final SendWindows windows;
    final long startedAt;

    private final Queues queues;
    private final World world;
    private final Set<PeerLink> busy = new LinkedHashSet<>();
    private long tidyAt;

    /** @param dialer must not block, and answers in a later turn; null if no link is to be opened */
    public Forwarding(Contents contents, Intake.Surroundings surroundings, @Nullable Consumer<Call> dialer) {
        this.surroundings = surroundings;
        queues = surroundings.queues();
        world = surroundings.world();
        windows = new SendWindows(world.memory());
        startedAt = world.now();
        peers = new Peers(contents, world);
        routes = new Routes(contents, peers, queues, world.recorder());
        switchboard = new Switchboard(contents, peers, world, dialer);
        registry = new Registry(contents, peers, switchboard, queues, world);
        queues.directory().consult(registry);
        tidyAt = world.time().after(TIDY_MILLIS);
    }

    /** The call is null if the peer opened the link. */
    public PeerLink link(Line line, @Nullable Call call) {
        switchboard.checkWanted(call);
        var link = new PeerLink(line, call, switchboard, this);
        switchboard.opened(link);
        return link;
    }

    /** Takes a new id, under which peers count afresh. Open links are left to the caller. */
    public void renew(UUID id) {
        world.identity().renew(id, world.counters().peekSequence());
        switchboard.startCountsAfresh();
    }

    /** The links that end from now on are no failures. */
    public void stop() {
        switchboard.stop();
    }

    public void queueChanged(Queue queue) {
        PeerLink link = queue.isDeleted() ? null : linkOf(queue);
        if (link != null) {
            link.queueChanged(queue);
        }
    }

    public void endTurn() {
        registry.endTurn();
        if (!busy.isEmpty()) {
            busy.forEach(PeerLink::endTurn);
            busy.clear();
        }
    }

    public void housekeep(Predicate<Queue> isOpen) {
        routes.releaseEmpty();
        for (Queue queue : queues.outgoing()) {
            if (queue.front().first() == null && world.memory().hasCacheToSpare()) {
                queue.front().prefetch(); // So that a listing can give the age of its first message.
            }
        }
        if (world.now() >= tidyAt) {
            tidyAt = world.time().after(TIDY_MILLIS);
            List<Queue> unused = queues.outgoing().stream()
                    .filter(queue -> isUnused(queue) && !isOpen.test(queue))
                    .toList();
            delete(unused);
        }
    }

    public LinkStatus statusOf(Queue queue) {
        Outflow outflow = outflowOf(queue);
        LinkStatus status = outflow != null ? outflow.status() : switchboard.statusOf(routes.nextHop(queue));
        Peer kept = routes.nextHop(queue);
        if (outflow == null
                && kept != null
                && !kept.equals(peers.nextHop(Routes.addressOf(queue).host()))) {
            String cause =
                    "Only '%s' knows which of these messages it has, so they keep to their old route. Restore that route until the queue is empty, or purge it."
                            .formatted(kept.name());
            status = new LinkStatus(status.state(), cause, status.retryMillis());
        }
        return queue.isPaused() ? new LinkStatus(LinkState.PAUSED, status.lastError(), 0) : status;
    }

    private @Nullable Outflow outflowOf(Queue queue) {
        PeerLink link = linkOf(queue);
        return link == null ? null : link.outflowOf(queue);
    }

    /** Each of them is empty. */
    void delete(List<Queue> outgoing) {
        for (PeerLink link : switchboard.working().toList()) {
            outgoing.forEach(link::letGo);
        }
        for (Queue queue : outgoing) {
            queues.delete(queue);
            world.recorder().closeIfLarge();
        }
        if (!outgoing.isEmpty()) {
            switchboard.working().forEach(PeerLink::tellSettled);
        }
    }

    @Nullable
    PeerLink linkOf(Queue queue) {
        Peer peer = routes.nextHop(queue);
        return peer == null ? null : peer.working();
    }

    void linkUp(PeerLink link) {
        registry.linkUp(link);
        queues.outgoing().stream().filter(queue -> link.equals(linkOf(queue))).forEach(Queue::changed);
    }

    void atEndOfTurn(PeerLink link) {
        busy.add(link);
    }

    private boolean isUnused(Queue queue) {
        return Routes.isEmpty(queue)
                && !queue.family().expectsMessages()
                && !queue.isPaused()
                && queue.definition().revision() == 0
                && !surroundings.topics().isMember(queue);
    }
}
