package dev.lanner.web;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.web.access.Gate;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Routes;
import dev.lanner.web.metrics.Metrics;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
        routes.add("GET /health", call -> answer(call, whyNotReady()));
        routes.add("GET /health/ready", call -> answer(call, whyNotReady()));
        routes.add("GET /health/live", call -> answer(call, null));
        routes.addWithOwnLogin("GET /metrics", this::scrape);
    }

    /** False if it is too early, as on a member of a cluster that has yet to lead. A scrape also tries. */
    boolean startJmx() {
        try {
            metrics();
        } catch (RuntimeException | LinkageError failure) {
            if (failure instanceof LannerException known && known.code() == ErrorCode.UNAVAILABLE) {
                return closed;
            }
            LOG.log(closed ? Level.DEBUG : Level.WARNING, "The metrics cannot start, so JMX lacks them.", failure);
        }
        return true;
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
        gate.checkServing();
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

    /** Null if it is ready. So it is with a full disk, because it takes consumers to empty that. */
    private @Nullable String whyNotReady() {
        try {
            gate.checkServing();
            Client client = probe();
            return client.isConnected() && client.admin().machine() != null ? null : "The queue manager is starting.";
        } catch (LannerException down) {
            return down.getMessage();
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

    private static void answer(Call call, @Nullable String whyDown) {
        if (whyDown == null) {
            call.answer(Map.of("status", "up"));
        } else {
            call.setStatus(DOWN_STATUS);
            call.answer(new TreeMap<>(Map.of("status", "down", "cause", whyDown)));
        }
    }
}
