package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Hosts;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.store.Contents;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The directory. Its members send it their public queues, and it sends each of them everyone's. They keep that copy on
 * disk, so names and searches work while the directory is down.
 */
final class Registry implements Hosts {
    private static final int QUEUES_OF_HOST_MAX = 2_000;
    private static final int HOSTS_MAX = 4_000;
    private static final int PAGE = 200;

    private final Peers peers;
    private final Switchboard switchboard;
    private final Queues queues;
    private final World world;
    private final NavigableMap<String, Host> hosts = new TreeMap<>();
    private final Map<PeerLink, List<PublicQueue>> arriving = new WeakHashMap<>();
    private long toldRevision;

    /** @param copied whether it came from the directory, as opposed to a member */
    private record Host(PeerFrame.Listing listing, boolean copied, Item item) {}

    Registry(Contents contents, Peers peers, Switchboard switchboard, Queues queues, World world) {
        this.peers = peers;
        this.switchboard = switchboard;
        this.queues = queues;
        this.world = world;
        for (Item.Saved saved : Item.Kind.LISTING.in(contents)) {
            keep(
                            (PeerFrame.Listing) PeerFrame.read(saved.fields()),
                            saved.fields().bool())
                    .succeed(saved);
        }
    }

    @Override
    public Map<String, UUID> known() {
        Map<String, UUID> known = new TreeMap<>();
        hosts.forEach((name, entry) -> known.put(name, entry.listing().id()));
        peers.all()
                .forEach(peer ->
                        known.merge(peer.name(), peer.id, (listed, own) -> own.equals(Peer.UNKNOWN) ? listed : own));
        return known;
    }

    @Override
    public @Nullable String named(String host) {
        Peer peer = peers.named(host);
        return peer != null ? peer.name() : hosts.containsKey(host) ? host : null;
    }

    @Override
    public Stream<PublicQueue> publicQueues() {
        return hosts.values().stream().flatMap(entry -> entry.listing().queues().stream());
    }

    /** Those here and elsewhere on which the link has some right. */
    Stream<PublicQueue> visibleTo(Lookup lookup) {
        return Stream.concat(queues.directory().ownPublicQueues(), publicQueues())
                .filter(queue -> isVisible(queue, lookup));
    }

    void linkUp(PeerLink link) {
        if (link.peer().settings.directory()) {
            tell(link, own());
        }
        if (link.joins()) {
            tellAll(link);
        }
    }

    void tellAll(PeerLink member) {
        tell(member, own());
        registered()
                .filter(listing -> !listing.host().equals(member.peerName()))
                .forEach(listing -> tell(member, listing));
        member.send(group());
    }

    /** Passes on a change to this queue manager's own public queues. */
    void endTurn() {
        if (toldRevision != queues.publicRevision()) {
            toldRevision = queues.publicRevision();
            switchboard
                    .working()
                    .filter(link -> link.joins() || link.peer().settings.directory())
                    .forEach(link -> tell(link, own()));
        }
    }

    void receive(PeerFrame frame, PeerLink from) {
        boolean fromDirectory = from.peer().settings.directory();
        if (frame instanceof PeerFrame.Group group && fromDirectory) {
            Set<String> listed = Set.copyOf(group.hosts());
            drop(entry -> entry.copied() && !listed.contains(entry.listing().host()));
        } else if (frame instanceof PeerFrame.Listing page
                && (fromDirectory || (from.joins() && page.host().equals(from.peerName())))) {
            List<PublicQueue> gathered = arriving.computeIfAbsent(from, link -> new ArrayList<>());
            page.queues().forEach(queue -> gathered.add(checked(queue, page.host())));
            if (gathered.size() > QUEUES_OF_HOST_MAX
                    || (hosts.size() >= HOSTS_MAX && !hosts.containsKey(page.host()))) {
                throw Decoder.malformed("a peer lists too many queues or hosts");
            } else if (page.last()) {
                arriving.remove(from);
                UUID id = page.host().equals(from.peerName()) ? from.peer().id : page.id();
                replace(
                        new PeerFrame.Listing(Peers.checkName(page.host()), id, List.copyOf(gathered), true),
                        fromDirectory,
                        from);
            }
        } else {
            throw Decoder.malformed("a peer sent a frame that is not its to send");
        }
    }

    /** After a peer was removed or changed: forgets a member that is gone, and a copy whose directory is. */
    void dropOrphans() {
        if (drop(entry -> entry.copied()
                ? peers.directory() == null
                : peers.named(entry.listing().host()) == null)) {
            members().forEach(member -> member.send(group()));
        }
    }

    private void replace(PeerFrame.Listing listing, boolean copied, PeerLink from) {
        Host present = hosts.get(listing.host());
        if (listing.host().equals(from.ownName())
                || (present != null && present.listing().equals(listing))) {
            return;
        }
        if (present != null) {
            present.item().delete();
        }
        keep(listing, copied).save();
        if (!copied) {
            members().filter(member -> !member.equals(from)).forEach(member -> tell(member, listing));
        }
    }

    private Item keep(PeerFrame.Listing listing, boolean copied) {
        var item = new Item(world.recorder(), Item.Kind.LISTING, out -> {
            listing.write(out);
            out.bool(copied);
        });
        hosts.put(listing.host(), new Host(listing, copied, item));
        return item;
    }

    private boolean drop(Predicate<Host> gone) {
        hosts.values().stream().filter(gone).forEach(entry -> entry.item().delete());
        return hosts.values().removeIf(gone);
    }

    /** An administrator has chosen the directory, so it gets every queue. A member gets those that it has a right on. */
    private void tell(PeerLink link, PeerFrame.Listing listing) {
        List<PublicQueue> shown = listing.queues().stream()
                .filter(queue -> link.peer().settings.directory() || isVisible(queue, link.lookup()))
                .toList();
        for (int from = 0; from == 0 || from < shown.size(); from += PAGE) {
            int to = Math.min(shown.size(), from + PAGE);
            link.send(new PeerFrame.Listing(listing.host(), listing.id(), shown.subList(from, to), to == shown.size()));
        }
    }

    private boolean isVisible(PublicQueue queue, Lookup lookup) {
        if (lookup.permit().isAdministrator()) {
            return true;
        }
        QueueName there = QueueName.parse(".\\" + queue.name());
        return lookup.maySee(hosts.containsKey(queue.host()) ? QueueName.outgoing(queue.host(), there) : there);
    }

    private static PublicQueue checked(PublicQueue queue, String host) {
        QueueName name = QueueName.parse(".\\" + queue.name());
        if (!name.isPublic()
                || !name.isOrdinary()
                || !queue.host().equals(host)
                || queue.label().length() > QueueName.LENGTH_MAX) {
            throw Decoder.malformed("a peer lists something that is no public queue of its host");
        }
        return queue;
    }

    private PeerFrame.Listing own() {
        return new PeerFrame.Listing(
                QueueName.foldCase(world.identity().name()),
                world.identity().id(),
                queues.directory().ownPublicQueues().limit(QUEUES_OF_HOST_MAX).toList(),
                true);
    }

    private PeerFrame.Group group() {
        return new PeerFrame.Group(Stream.concat(Stream.of(own()), registered())
                .map(PeerFrame.Listing::host)
                .toList());
    }

    private Stream<PeerFrame.Listing> registered() {
        return hosts.values().stream().filter(entry -> !entry.copied()).map(Host::listing);
    }

    private Stream<PeerLink> members() {
        return switchboard.working().filter(PeerLink::joins);
    }
}
