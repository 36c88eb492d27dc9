package dev.lanner.web;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.web.access.Gate;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Routes;
import dev.lanner.web.metrics.Metrics;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Health and metrics. Only these look at the queue manager as its owner, and they change nothing. */
final class Monitoring implements AutoCloseable {
    private static final int DOWN_STATUS = 503;
    private static final System.Logger LOG = System.getLogger("dev.lanner.web");

    private final Connector connector;
    private final Gate gate;
    private final Supplier<List<Map<String, Object>>> triggers;

    /** Apart from the object's own lock, so that a probe does not wait while the metrics start. */
    private final Object probeLock = new Object();

    private @Nullable Metrics metrics;
    private @Nullable Client probe;
    private volatile boolean closed;

    Monitoring(Connector connector, Gate gate, Supplier<List<Map<String, Object>>> triggers) {
        this.connector = connector;
        this.gate = gate;
        this.triggers = triggers;
    }

    void addTo(Routes routes) {
        routes.add("GET /health", call -> answer(call, isReady()));
        routes.add("GET /health/ready", call -> answer(call, isReady()));
        routes.add("GET /health/live", call -> answer(call, true));
        routes.addWithOwnLogin("GET /metrics", this::scrape);
    }

    /** If this fails, as on a member of a cluster that does not lead, the first scrape tries again. */
    void startJmx() {
        try {
            metrics();
        } catch (RuntimeException | LinkageError failure) {
            if (!closed && isReady()) {
                LOG.log(System.Logger.Level.WARNING, "The metrics cannot start, so JMX lacks them.", failure);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (metrics != null) {
            metrics.close();
        }
        synchronized (probeLock) {
            if (probe != null) {
                probe.close();
            }
        }
    }

    private void scrape(Call call) {
        if (!gate.isScraper(call.authorization())) {
            call.requireAdministrator("read the metrics without the scrape token");
        }
        byte[] gzip = metrics().scrape();
        call.reserve(gzip.length);
        call.answerGzip(Metrics.CONTENT_TYPE, gzip);
    }

    private synchronized Metrics metrics() {
        checkOpen();
        if (metrics == null) {
            metrics = new Metrics(connector, triggers);
        }
        return metrics;
    }

    /** A full disk is still ready, because it takes consumers to empty it. */
    private boolean isReady() {
        try {
            Client client = probe();
            return client.isConnected() && client.admin().machine() != null;
        } catch (LannerException down) {
            return false;
        }
    }

    private Client probe() {
        synchronized (probeLock) {
            checkOpen();
            if (probe == null) {
                probe = connector.connect();
            }
            return probe;
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new LannerException(ErrorCode.UNAVAILABLE, "The server is stopping.");
        }
    }

    private static void answer(Call call, boolean up) {
        if (!up) {
            call.setStatus(DOWN_STATUS);
        }
        call.answer(Map.of("status", up ? "up" : "down"));
    }
}
