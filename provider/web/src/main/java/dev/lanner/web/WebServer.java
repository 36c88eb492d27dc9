package dev.lanner.web;

import dev.lanner.client.Connector;
import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Gateway;
import dev.lanner.web.access.Gate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Serves the explorer, the API, metrics and health for a queue manager in this JVM. It binds its port at once, but Jetty
 * starts only with the first connection, so a server that nobody calls pays neither its time nor its memory.
 */
public final class WebServer implements AutoCloseable {
    /** JMX starts this long after the server, so as not to compete with its first clients. */
    private static final Duration JMX_DELAY = Duration.ofSeconds(1);

    private static final System.Logger LOG = System.getLogger("dev.lanner.web");

    private final WebOptions options;
    private final Gateway gateway;
    private final Gate gate;
    private final Monitoring monitoring;
    private final Selector firstConnection;
    private @Nullable Site site;
    private boolean closed;

    private WebServer(Connector connector, WebOptions options, Gateway gateway) throws IOException {
        this.options = options;
        this.gateway = gateway;
        gate = new Gate(connector, gateway);
        monitoring = new Monitoring(connector, gate, options.triggers());
        firstConnection = Selector.open();
        gateway.channel().configureBlocking(false).register(firstConnection, SelectionKey.OP_ACCEPT);
    }

    /** The connector's URL must be an embedded one. Close the server before it. */
    public static WebServer start(Connector connector, WebOptions options) {
        if (options.pages() != null && !Files.isDirectory(options.pages())) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot serve pages from %s: it is not a folder.".formatted(options.pages()));
        }
        Gateway gateway = connector.openGateway(options.endpoint());
        try {
            var server = new WebServer(connector, options, gateway);
            Daemons.create("http-start", server::startWhenWanted).start();
            return server;
        } catch (IOException e) {
            gateway.close();
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            gateway.close();
            throw e;
        }
    }

    /** As in {@code http://localhost:18011}. */
    public String url() {
        return (gateway.isEncrypted() ? "https://" : "http://") + gateway.authority();
    }

    /** The explorer. While there are no users it has the token, in the fragment, which a browser sends to nobody. */
    public String link() {
        String token = gate.tokenToPrint();
        return url() + (token == null ? "/" : "/#token=" + token);
    }

    /** Lets calls finish for a few seconds. Jobs stop, and leased messages go back. */
    @Override
    public synchronized void close() {
        closed = true;
        try (gateway;
                gate;
                monitoring;
                firstConnection) {
            if (site != null) {
                site.close();
                site = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void startWhenWanted() {
        try {
            boolean hasJmx = false;
            while (firstConnection.select(hasJmx ? 0 : JMX_DELAY.toMillis()) == 0) {
                hasJmx = hasJmx || monitoring.startJmx();
            }
            startSite();
            while (!monitoring.startJmx()) {
                LockSupport.parkNanos(JMX_DELAY.toNanos());
            }
        } catch (ClosedSelectorException stopped) {
            // Nobody has called.
        } catch (IOException | RuntimeException | LinkageError failure) {
            LOG.log(Level.ERROR, "The HTTP port cannot start, and is closed. Messages are not affected.", failure);
            gateway.close();
        }
    }

    private synchronized void startSite() throws IOException {
        if (!closed) {
            firstConnection.close();
            gateway.channel().configureBlocking(true);
            site = new Site(gateway, gate, monitoring, options);
        }
    }
}
