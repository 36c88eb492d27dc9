package dev.lanner.manager.engine.peer;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.OwnIdentity;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.engine.security.Permit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One link's commands about peers, outgoing queues and the directory. */
public final class PeerCommands {
    private static final int LIST_PAGE = 500;

    private final Forwarding forwarding;
    private final Switchboard switchboard;
    private final Queues queues;
    private final World world;
    private final Lookup lookup;
    private final Permit permit;

    public PeerCommands(Forwarding forwarding, Lookup lookup) {
        this.forwarding = forwarding;
        this.lookup = lookup;
        switchboard = forwarding.switchboard;
        queues = forwarding.surroundings.queues();
        world = forwarding.surroundings.world();
        permit = lookup.permit();
    }

    /** The action records the command. It comes before any link is ended, because that can close the record. */
    public void change(PeerChange change, Runnable applied) {
        permit.requireAdministrator("change peers");
        OwnIdentity identity = world.identity();
        if (change instanceof PeerChange.SetPeer set) {
            set(set.settings(), set.login(), applied);
        } else if (change instanceof PeerChange.KeepPeer keep) {
            if (forwarding.peers.has(keep.settings(), keep.login())) {
                applied.run();
            } else {
                set(keep.settings(), keep.login(), applied);
            }
        } else if (change instanceof PeerChange.RemovePeer remove) {
            remove(forwarding.peers.find(remove.name()), applied);
        } else if (change instanceof PeerChange.SetName set) {
            rename(Peers.checkName(set.name()), applied);
        } else if (change instanceof PeerChange.SetOnline set) {
            boolean changes = set.online() != identity.isOnline();
            identity.setOnline(set.online());
            applied.run();
            permit.audit(set.online() ? "went-online" : "went-offline");
            if (changes) {
                switchboard.resetAll("'%s' has been taken offline.".formatted(identity.name()));
            }
        } else {
            forwarding.renew(((PeerChange.Renew) change).id());
            applied.run();
            permit.audit("renewed", "id", identity.id());
            switchboard.resetAll("The queue manager has a new id.");
        }
        forwarding.registry.dropOrphans();
        queues.outgoing().forEach(Queue::changed);
    }

    public List<PeerStatus> peersAfter(String name) {
        permit.requireAdministrator("list peers");
        Map<String, Long> waiting = queues.outgoing().stream()
                .collect(Collectors.groupingBy(
                        queue -> Routes.addressOf(queue).host(),
                        Collectors.summingLong(queue -> queue.totals().messages())));
        return forwarding.peers.after(name).stream()
                .limit(LIST_PAGE)
                .map(peer -> new PeerStatus(
                        peer.settings,
                        peer.login.user(),
                        switchboard.statusOf(forwarding.peers.nextHop(peer.name())),
                        waiting.getOrDefault(peer.name(), 0L)))
                .toList();
    }

    public List<OutgoingStatus> outgoingAfter(String name, Function<Queue, QueueStatus> report) {
        return queues.after(name)
                .filter(queue -> queue.name().isOutgoing() && permit.maySee(queue))
                .limit(LIST_PAGE)
                .map(queue -> {
                    Peer hop = forwarding.routes.nextHop(queue);
                    return new OutgoingStatus(
                            report.apply(queue),
                            Routes.addressOf(queue).destination().toString(),
                            hop == null ? "" : hop.name(),
                            forwarding.statusOf(queue),
                            Math.max(0, queue.traffic().oldestAgeMillis()));
                })
                .toList();
    }

    public List<PublicQueue> publicQueuesAfter(String path) {
        return forwarding
                .registry
                .visibleTo(lookup)
                .filter(queue -> queue.path().compareTo(path) > 0)
                .sorted(Comparator.comparing(PublicQueue::path))
                .limit(LIST_PAGE)
                .toList();
    }

    /** The URL is one that an administrator gave. The reader logs in there, and that queue manager checks its rights. */
    public Response.Location locate(int session, long number, String spelling) {
        QueueName given = QueueName.parse(spelling);
        if (given.isOutgoing() || !(lookup.resolve(given).address() instanceof QueueName.Outgoing outgoing)) {
            return new Response.Location(session, number, "", world.identity().id(), "", spelling);
        }
        Peer peer = forwarding.peers.named(outgoing.host());
        return new Response.Location(
                session,
                number,
                outgoing.host(),
                forwarding.registry.known().getOrDefault(outgoing.host(), Peer.UNKNOWN),
                peer == null ? "" : peer.settings.url(),
                outgoing.there().toString());
    }

    private void set(PeerSettings settings, Login login, Runnable applied) {
        Peer peer = forwarding.peers.set(settings, login);
        applied.run();
        permit.audit("peer-set", "name", peer.name(), "url", peer.settings.url(), "via", peer.settings.via());
        switchboard.reset(peer, "The peer's settings have changed.");
    }

    private void rename(String name, Runnable applied) {
        if (forwarding.peers.named(name) != null) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT, "Nothing was changed: '%s' already names a peer.".formatted(name));
        }
        boolean changes = !world.identity().wasGiven(name);
        world.identity().setName(name);
        applied.run();
        if (changes) {
            permit.audit("renamed", "name", name);
            switchboard.resetAll("The queue manager has a new name.");
        }
    }

    private void remove(Peer peer, Runnable applied) {
        List<Queue> outgoing = queues.outgoing().stream()
                .filter(queue -> peer.equals(forwarding.routes.nextHop(queue))
                        || Routes.addressOf(queue).host().equals(peer.name()))
                .toList();
        for (Queue queue : outgoing) {
            if (!Routes.isEmpty(queue) || queue.family().expectsMessages()) {
                throw new LannerException(
                        ErrorCode.QUEUE_IN_USE,
                        "The peer '%s' was not removed: messages wait for it in '%s'. Let them go, or use 'lanner outgoing purge'."
                                .formatted(peer.name(), queue.name()));
            }
        }
        forwarding.peers.remove(peer);
        applied.run();
        permit.audit("peer-removed", "name", peer.name());
        switchboard.reset(peer, "The peer has been removed.");
        forwarding.delete(outgoing);
    }
}
