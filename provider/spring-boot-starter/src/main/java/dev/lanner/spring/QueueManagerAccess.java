package dev.lanner.spring;

import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.operations.declare.Declarations;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The queue manager that the settings name. An embedded one is open from the application's start to its very end. */
final class QueueManagerAccess implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(QueueManagerAccess.class.getName());
    private static final String CHECK_TIMEOUT = "5s";

    private final LannerSettings settings;
    private final Login login;
    private final Connector connector;
    private @Nullable Declarer declarer;

    QueueManagerAccess(LannerSettings settings, @Nullable Declarations declarations) {
        this.settings = settings;
        login = Login.of(settings.user(), settings.password());
        connector = new Connector(LannerUrl.parse(with(settings.url(), "timeout", CHECK_TIMEOUT)));
        try {
            open(declarations);
        } catch (RuntimeException failure) {
            connector.close();
            throw failure;
        }
    }

    LannerConnectionFactory newFactory() {
        String url = settings.url();
        boolean decided = option("createQueues").matcher(url).find();
        var factory = new LannerConnectionFactory(isInProcess() && !decided ? with(url, "createQueues", "true") : url);
        factory.setUserName(settings.user());
        factory.setPassword(settings.password());
        return factory;
    }

    /** Makes a new connection, because one that exists hides an outage while it reconnects. */
    void check() {
        connector.connect(login).close();
    }

    String address() {
        return connector.url().address();
    }

    @Override
    public void close() {
        if (declarer != null) {
            declarer.close();
        }
        connector.close();
    }

    /** A folder that cannot be used stops the start. A server that is away does not, since it may come back. */
    private void open(@Nullable Declarations declarations) {
        if (settings.name() != null) {
            connector.join(peering(settings.name()));
        } else if (!settings.peers().isEmpty() || settings.directory() != null) {
            throw new IllegalStateException(
                    "lanner.peers and lanner.directory need lanner.name, by which the peers know this queue manager.");
        }
        if (declarations != null) {
            // Whoever runs a queue manager in this JVM owns its folder, and needs no login.
            declarer = Declarer.start(declarations, () -> connector.connect(isInProcess() ? Login.NONE : login));
        }
        if (settings.listenPort() != null) {
            connector.listen(Endpoint.loopback(settings.listenPort()));
        }
        if (isInProcess()) {
            check();
        }
        String place = switch (connector.url().kind()) {
            case EMBEDDED -> "in " + Path.of(connector.url().place()).toAbsolutePath();
            case MEMORY -> "in memory, until the application ends";
            default -> "at " + address();
        };
        LOG.log(System.Logger.Level.INFO, "Lanner keeps messages " + place);
    }

    private Peering peering(String name) {
        Peering peering = Peering.as(name);
        settings.peers().forEach((peer, way) -> {
            if (way.url() != null && way.via() == null) {
                peering.peer(peer, way.url(), way.password());
            } else if (way.url() == null && way.via() != null) {
                peering.route(peer, way.via());
            } else {
                throw new IllegalStateException("lanner.peers.%s needs either url or via.".formatted(peer));
            }
        });
        return settings.directory() == null ? peering : peering.directory(settings.directory());
    }

    private boolean isInProcess() {
        LannerUrl.Kind kind = connector.url().kind();
        return kind == LannerUrl.Kind.EMBEDDED || kind == LannerUrl.Kind.MEMORY;
    }

    private static String with(String url, String name, String value) {
        String others = option(name).matcher(url).replaceFirst("");
        return others + (others.contains("?") ? "&" : "?") + name + "=" + value;
    }

    private static Pattern option(String name) {
        return Pattern.compile("(?<=[?&])" + name + "=[^&]*");
    }
}
