package dev.lanner.client;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerSettings;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An embedded queue manager's name and peers, as a program states them at every start.
 *
 * <pre>{@code
 * factory.join(Peering.as("shop1").peer("hq", "lanners://hq.example.com", password).directory("hq"));
 * }</pre>
 *
 * <p>A peer whose settings are the same as last time keeps its link and its id. One that is not mentioned is left as it
 * is, since messages may wait for it.
 */
public final class Peering {
    private final String name;
    private final Map<String, Way> ways = new LinkedHashMap<>();
    private String directory = "";

    private record Way(String url, String via, Login login) {}

    private Peering(String name) {
        this.name = QueueName.foldCase(name);
    }

    /** The name that peers know this queue manager by, as in {@code replies@shop1}. */
    public static Peering as(String name) {
        return new Peering(name);
    }

    /** A peer that has no users, or that takes the client certificate in the URL. */
    public Peering peer(String peer, String url) {
        return peer(peer, url, Login.NONE);
    }

    /** Logs in there as the user that has this queue manager's name. Without a password, it gives no login. */
    public Peering peer(String peer, String url, @Nullable String password) {
        return peer(peer, url, password == null || password.isEmpty() ? Login.NONE : new Login(name, password));
    }

    public Peering peer(String peer, String url, Login login) {
        PeerDialing.parse(url);
        return add(peer, new Way(url, "", login));
    }

    /** A peer whose messages another passes on. */
    public Peering route(String peer, String via) {
        return add(peer, new Way("", via, Login.NONE));
    }

    /** Which of the peers given so far holds the directory of public queues. */
    public Peering directory(String peer) {
        Way way = ways.get(QueueName.foldCase(peer));
        if (way == null || way.url().isEmpty()) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The directory must be a peer with a URL, but '%s' has not been given as one.".formatted(peer));
        }
        directory = QueueName.foldCase(peer);
        return this;
    }

    /** A route needs its next hop, and a new directory needs the former one to have stepped down. */
    void applyTo(PeerAdmin admin) {
        admin.setName(name);
        ways.keySet().stream()
                .sorted(Comparator.comparing((String peer) -> !way(peer).via().isEmpty())
                        .thenComparing(directory::equals))
                .forEach(peer -> {
                    Way way = way(peer);
                    admin.keep(
                            new PeerSettings(peer, way.url(), way.via(), List.of(), peer.equals(directory)),
                            way.login());
                });
    }

    private Way way(String peer) {
        return Objects.requireNonNull(ways.get(peer));
    }

    private Peering add(String peer, Way way) {
        if (ways.putIfAbsent(QueueName.foldCase(peer), way) != null) {
            throw new LannerException(ErrorCode.INVALID_ARGUMENT, "The peer '%s' is given twice.".formatted(peer));
        }
        return this;
    }
}
