package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.store.Contents;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one link to each peer: opens it where there is a URL, and decides who is at the other end. */
final class Switchboard {
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long PAUSE_MILLIS_MAX = 5_000;

    private final Peers peers;
    private final World world;
    private final @Nullable Consumer<Call> dialer;
    private final Map<UUID, Ledger> ledgers;
    private final Set<PeerLink> links = new LinkedHashSet<>();
    private boolean stopped;

    Switchboard(Contents contents, Peers peers, World world, @Nullable Consumer<Call> dialer) {
        this.peers = peers;
        this.world = world;
        this.dialer = dialer;
        ledgers = Ledger.restoreAll(contents, world.recorder());
        peers.all().forEach(peer -> dialAfter(peer, 0));
    }

    /** Throws unless such a link is wanted now. The call is null if the peer opened it. */
    void checkWanted(@Nullable Call call) {
        if (!world.identity().isOnline()) {
            throw new LannerException(
                    ErrorCode.UNAVAILABLE,
                    "'%s' has been taken offline.".formatted(world.identity().name()));
        } else if (call != null && !call.equals(call.peer.call)) {
            throw new LannerException(ErrorCode.UNAVAILABLE, "The peer's settings have changed.");
        }
    }

    void stop() {
        stopped = true;
    }

    void opened(PeerLink link) {
        links.add(link);
    }

    Stream<PeerLink> working() {
        return links.stream().filter(PeerLink::isUp);
    }

    /** One that opens a link must be logged in as the user with its name, or as an administrator. */
    Peer identify(PeerLink link, PeerFrame.Introduce introduce) {
        String name = Peers.checkName(introduce.name());
        Permit permit = link.lookup().permit();
        if (introduce.id().equals(Peer.UNKNOWN)) {
            throw Decoder.malformed("a peer has no id");
        } else if (link.call != null && !name.equals(link.call.peerName())) {
            throw refusal(
                    "The queue manager at that URL is '%s', not '%s'. Start it with --name, or add it under its own name."
                            .formatted(name, link.call.peerName()));
        } else if (link.call == null
                && !permit.isAdministrator()
                && !permit.stamp().user().equals(name)) {
            permit.audit("refused", "peer", name);
            throw refusal("'%s' logged in as '%s'. A peer logs in as the user that has its name."
                    .formatted(name, permit.stamp().user()));
        } else if (introduce.id().equals(world.identity().id()) || name.equals(link.ownName())) {
            throw refusal(
                    "Both ends of the link have one name or one id. For a copied folder, run 'lanner machine --renew --name NAME'.");
        }
        Peer peer = peers.named(name);
        if (peer == null) {
            checkIdIsFree(introduce.id(), name);
            peer = peers.set(PeerSettings.at(name, ""), Login.NONE);
            permit.audit("peer-added", "name", name);
        } else if (!peer.name().equals(name) || !peer.settings.via().isEmpty()) {
            throw refusal("'%s' knows '%s' as an alias, or as a peer behind another.".formatted(link.ownName(), name));
        }
        if (!peer.id.equals(introduce.id())) {
            succeed(peer, introduce, link);
        }
        return peer;
    }

    long seenOf(Peer peer) {
        Ledger ledger = ledgers.get(peer.id);
        return ledger == null ? 0 : ledger.seen();
    }

    Ledger ledgerOf(Peer peer) {
        return ledgers.computeIfAbsent(peer.id, id -> new Ledger(id, world.recorder()));
    }

    /** If both sides have opened a link, both keep that of the one whose name comes first. */
    void adopt(PeerLink link) {
        Peer peer = link.peer();
        PeerLink present = peer.link;
        if (present != null) {
            boolean oursWins = link.ownName().compareTo(peer.name()) < 0;
            if ((present.call != null) == oursWins && (link.call != null) != oursWins) {
                throw new LannerException(ErrorCode.UNAVAILABLE, "There is a link already.");
            }
            peer.link = link;
            present.dismiss(ErrorCode.UNAVAILABLE, "A newer link has taken its place.");
        }
        peer.link = link;
        peer.lastError = "";
        peer.pauseMillis = 0;
    }

    void closed(PeerLink link, @Nullable Peer known, String cause) {
        links.remove(link);
        if (known != null && link.equals(known.link)) {
            known.link = null;
        }
        if (link.call != null) {
            ended(link.call, cause);
        } else if (known != null) {
            lost(known, cause);
        }
    }

    void ended(Call call, String cause) {
        if (call.equals(call.peer.call)) {
            call.peer.call = null;
            lost(call.peer, cause);
        }
    }

    /** Ends the peer's links, and opens another at once if it should have one. */
    void reset(Peer peer, String cause) {
        peer.call = null;
        links.stream()
                .filter(link -> link.isWith(peer))
                .toList()
                .forEach(link -> link.dismiss(ErrorCode.UNAVAILABLE, cause));
        peer.lastError = "";
        peer.pauseMillis = 0;
        dialAfter(peer, 0);
    }

    void resetAll(String cause) {
        peers.all().forEach(peer -> reset(peer, cause));
        List.copyOf(links).forEach(link -> link.dismiss(ErrorCode.UNAVAILABLE, cause));
    }

    /** Under a new id, no peer has seen anything of this queue manager, or told it anything. */
    void startCountsAfresh() {
        ledgers.values().forEach(Ledger::startCountsAfresh);
    }

    LinkStatus statusOf(@Nullable Peer peer) {
        if (!world.identity().isOnline() || dialer == null || peer == null) {
            return new LinkStatus(peer == null ? LinkState.NO_ROUTE : LinkState.OFFLINE, "", 0);
        }
        LinkState state = peer.working() != null
                ? LinkState.CONNECTED
                : peer.call != null
                        ? LinkState.CONNECTING
                        : peer.settings.url().isEmpty() ? LinkState.LISTENING : LinkState.WAITING;
        return new LinkStatus(
                state, peer.lastError, state == LinkState.WAITING ? Math.max(0, peer.redialAt - world.now()) : 0);
    }

    /** A URL says who a peer is. A name alone does not, or two machines made from one image would get each other's replies. */
    private void succeed(Peer peer, PeerFrame.Introduce introduce, PeerLink link) {
        boolean renewed = introduce.former().contains(peer.id);
        if (link.call == null && !peer.id.equals(Peer.UNKNOWN) && (!renewed || peer.working() != null)) {
            throw refusal(
                    "'%s' knows another queue manager as '%s'. Give this one another name, or if it replaces that one, run 'lanner peer add %2$s' there."
                            .formatted(link.ownName(), peer.name()));
        }
        checkIdIsFree(introduce.id(), peer.name());
        links.stream()
                .filter(other -> !other.equals(link) && other.isWith(peer) && other.hasMet())
                .toList()
                .forEach(other -> other.dismiss(ErrorCode.UNAVAILABLE, "The peer has a new id."));
        UUID formerId = peer.id;
        peer.id = introduce.id();
        peer.item.save();
        Ledger former = ledgers.get(formerId);
        if (former != null) {
            if (peers.all().stream().noneMatch(other -> other.id.equals(peer.formerId))) {
                Optional.ofNullable(ledgers.remove(peer.formerId)).ifPresent(Ledger::delete);
            }
            peer.formerId = formerId;
            ledgerOf(peer).wasSentTo |= former.wasSentTo;
            ledgerOf(peer).save();
        }
    }

    private void checkIdIsFree(UUID id, String name) {
        for (Peer other : peers.all()) {
            if (other.id.equals(id)) {
                throw refusal(
                        "'%s' has the id of the peer '%s'. If it is a copy, run 'lanner machine --renew' there. If it was renamed, remove '%2$s' here."
                                .formatted(name, other.name()));
            }
        }
    }

    private void lost(Peer peer, String cause) {
        if (peer.link == null && !stopped) {
            peer.failed(cause);
            peer.pauseMillis = Math.min(PAUSE_MILLIS_MAX, Math.max(FIRST_PAUSE_MILLIS, peer.pauseMillis * 2));
            dialAfter(peer, peer.pauseMillis);
        }
    }

    private void dialAfter(Peer peer, long millis) {
        if (peer.redial == null) {
            peer.redial = world.time().alarm(() -> dial(peer));
        }
        peer.redialAt = world.time().after(millis);
        peer.redial.ringBy(peer.redialAt);
    }

    private void dial(Peer peer) {
        if (dialer != null
                && world.identity().isOnline()
                && peer.equals(peers.named(peer.name()))
                && !peer.settings.url().isEmpty()
                && peer.link == null
                && peer.call == null) {
            peer.call = new Call(peer, this);
            dialer.accept(peer.call);
        }
    }

    private static LannerException refusal(String cause) {
        return new LannerException(ErrorCode.PEER_REFUSED, cause);
    }
}
