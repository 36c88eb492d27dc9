package dev.lanner.web;

import static java.util.Objects.requireNonNull;

import dev.lanner.client.link.Daemons;
import dev.lanner.core.wire.Gateway;
import dev.lanner.web.access.Gate;
import dev.lanner.web.access.Origins;
import dev.lanner.web.api.Api;
import dev.lanner.web.call.Routes;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.compression.Gzip;
import io.javalin.config.JavalinConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** A running Javalin with all the routes. */
final class Site implements AutoCloseable {
    /** Held, because a logger that nobody holds forgets its level. */
    private static final List<Logger> LIBRARY_LOGS =
            Stream.of("org.eclipse.jetty", "io.javalin").map(Logger::getLogger).toList();

    private final Javalin javalin;
    private @Nullable Api api;

    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(work -> Daemons.create("http-sweep", work));

    @SuppressWarnings("FutureReturnValueIgnored") // A sweep logs its own failures.
    Site(Gateway gateway, Gate gate, Monitoring monitoring, WebOptions options) {
        LIBRARY_LOGS.stream().filter(log -> log.getLevel() == null).forEach(log -> log.setLevel(Level.WARNING));
        javalin = Javalin.start(config -> {
            configure(config);
            Jetty.configure(config.jetty, gateway);
            List<String> hosts = new ArrayList<>(gateway.hostNames());
            hosts.addAll(options.hosts());
            var routes = new Routes(config.routes, gate, gateway, new Origins(hosts, gateway.isEncrypted()));
            api = new Api(routes, gate, options.triggers());
            monitoring.addTo(routes);
            routes.finish(new StaticFiles(options.pages())::serve);
        });
        sweeper.scheduleWithFixedDelay(requireNonNull(api)::sweep, 1, 1, TimeUnit.SECONDS);
        sweeper.scheduleWithFixedDelay(gate::sweep, 1, 1, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        sweeper.shutdown();
        try (Api stopping = requireNonNull(api)) {
            stopping.hurry();
            javalin.stop();
        }
    }

    private static void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = new CompressionStrategy(null, new Gzip(Deflater.BEST_SPEED));
    }
}
