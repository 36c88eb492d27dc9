package dev.lanner.manager.engine.peer;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Contents;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The peers, and the way to each host. */
final class Peers {
    private static final int PEERS_MAX = 4_000;
    private static final int ALIASES_MAX = 16;
    private static final int URL_LENGTH_MAX = 2_000;
    private static final Pattern NAME = Pattern.compile("(?!localhost$|127[.]0[.]0[.]1$)[a-z0-9][a-z0-9._-]{0,63}");

    private final World world;
    private final NavigableMap<String, Peer> byName = new TreeMap<>();
    private final Map<String, Peer> byAlias = new HashMap<>();
    private @Nullable Peer directory;

    Peers(Contents contents, World world) {
        this.world = world;
        Item.Kind.PEER.in(contents).forEach(saved -> keep(Peer.restore(saved, world.recorder())));
    }

    static String checkName(String given) {
        String name = QueueName.foldCase(given);
        if (!NAME.matcher(name).matches()) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s cannot name a queue manager. Use up to 64 ASCII letters, digits and . _ - other than 'localhost', as in 'lanner server --name shop1'."
                            .formatted(Quoted.of(given)));
        }
        return name;
    }

    Collection<Peer> all() {
        return byName.values();
    }

    Collection<Peer> after(String name) {
        return byName.tailMap(name, false).values();
    }

    @Nullable
    Peer named(String nameOrAlias) {
        return byName.getOrDefault(nameOrAlias, byAlias.get(nameOrAlias));
    }

    Peer find(String name) {
        Peer peer = byName.get(QueueName.foldCase(name));
        if (peer == null) {
            throw new LannerException(
                    ErrorCode.MACHINE_NOT_FOUND,
                    "There is no peer %s, so nothing was changed. See 'lanner peer list'.".formatted(Quoted.of(name)));
        }
        return peer;
    }

    @Nullable
    Peer directory() {
        return directory;
    }

    /** The peer that gets the messages for this host first. A host that is no peer is reached through the directory. */
    @Nullable
    Peer nextHop(String host) {
        Peer peer = named(host);
        return peer == null ? directory : peer.settings.via().isEmpty() ? peer : byName.get(peer.settings.via());
    }

    boolean has(PeerSettings given, Login login) {
        PeerSettings settings = folded(given);
        Peer peer = byName.get(settings.name());
        return peer != null && peer.settings.equals(settings) && peer.login.equals(login);
    }

    private static PeerSettings folded(PeerSettings given) {
        return new PeerSettings(
                checkName(given.name()),
                given.url(),
                QueueName.foldCase(given.via()),
                given.aliases().stream().map(Peers::checkName).distinct().toList(),
                given.directory());
    }

    Peer set(PeerSettings given, Login login) {
        PeerSettings settings = folded(given);
        Peer peer = byName.get(settings.name());
        check(settings, peer);
        if (peer == null) {
            peer = new Peer(settings, login, world.recorder());
        }
        forget(peer);
        peer.settings = settings;
        peer.login = login;
        peer.id = Peer.UNKNOWN;
        peer.item.save();
        keep(peer);
        return peer;
    }

    void remove(Peer peer) {
        behind(peer).findAny().ifPresent(other -> {
            throw refusal("'%s' is reached through '%s'".formatted(other.name(), peer.name()));
        });
        forget(peer);
        peer.item.delete();
    }

    private void check(PeerSettings settings, @Nullable Peer present) {
        for (String name : Stream.concat(Stream.of(settings.name()), settings.aliases().stream())
                .toList()) {
            Peer other = named(name);
            if (world.identity().wasGiven(name) || (other != null && !other.equals(present))) {
                throw refusal("'%s' already names %s"
                        .formatted(name, other == null ? "this queue manager" : "the peer '" + other.name() + "'"));
            }
        }
        if (settings.aliases().size() > ALIASES_MAX
                || settings.url().length() > URL_LENGTH_MAX
                || (present == null && byName.size() >= PEERS_MAX)) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Nothing was changed: the limits are %d peers, %d aliases each, and %d characters in a URL."
                            .formatted(PEERS_MAX, ALIASES_MAX, URL_LENGTH_MAX));
        }
        if (settings.directory() && directory != null && !directory.equals(present)) {
            throw refusal("'%s' is the directory already".formatted(directory.name()));
        }
        if (!settings.via().isEmpty()) {
            Peer via = find(settings.via());
            if (!settings.url().isEmpty() || settings.directory()) {
                throw refusal("a peer that is reached through another has no URL, and is not the directory");
            } else if (via.equals(present)
                    || !via.settings.via().isEmpty()
                    || (present != null && behind(present).findAny().isPresent())) {
                throw refusal("a route names the next hop, which must have a link of its own");
            }
        }
    }

    private Stream<Peer> behind(Peer peer) {
        return byName.values().stream().filter(other -> other.settings.via().equals(peer.name()));
    }

    private void keep(Peer peer) {
        byName.put(peer.name(), peer);
        peer.settings.aliases().forEach(alias -> byAlias.put(alias, peer));
        directory = peer.settings.directory() ? peer : directory;
    }

    private void forget(Peer peer) {
        byName.remove(peer.name());
        peer.settings.aliases().forEach(alias -> byAlias.remove(alias, peer));
        directory = peer.equals(directory) ? null : directory;
    }

    private static LannerException refusal(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, "Nothing was changed: " + cause + ".");
    }
}
