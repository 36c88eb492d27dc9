package dev.lanner.web.metrics;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.LannerException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;

/** Publishes a queue manager's figures over JMX until it is closed, and as Prometheus text on request. */
public final class Metrics implements AutoCloseable {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final System.Logger LOG = System.getLogger("dev.lanner.metrics");

    /** A JMX client reads attributes one by one, and they share a snapshot for this long. */
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** JMX lists MBeans without asking them, so new queues have to be looked for. */
    private static final long CENSUS_SECONDS = 5;

    private static final long CLOSE_MILLIS = 10_000;

    private final Client client;
    private final Supplier<List<Map<String, Object>>> triggers;
    private final Semaphore news = new Semaphore(0);
    private final Object scraping = new Object();
    private final Thread registrar;
    private volatile boolean closed;
    private volatile @Nullable Snapshot latest;
    private @Nullable Exposition exposition;

    /**
     * @param connector gives a connection that may see everything
     * @param triggers the state of each trigger
     */
    public Metrics(Connector connector, Supplier<List<Map<String, Object>>> triggers) {
        this.client = connector.connect();
        this.triggers = triggers;
        String name = client.admin().machine().name();
        registrar = Daemons.create("metrics", () -> keepBeans(name));
        registrar.start();
    }

    /** The text, compressed with gzip. Scrapes take turns to make theirs, which bounds their memory, but not to send it. */
    public byte[] scrape() {
        synchronized (scraping) {
            Snapshot snapshot = take();
            if (exposition == null) {
                exposition = new Exposition(snapshot); // Not earlier, so that a server starts without loading it.
            }
            var gzip = new ByteArrayOutputStream();
            try (var out = new GZIPOutputStream(gzip)) {
                exposition.write(snapshot, out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return gzip.toByteArray();
        }
    }

    @Override
    public void close() {
        closed = true;
        news.release();
        client.close();
        try {
            registrar.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (scraping) {
            if (exposition != null) {
                exposition.close();
            }
        }
    }

    private synchronized Snapshot take() {
        var snapshot = new Snapshot(client, triggers.get());
        latest = snapshot;
        news.release();
        return snapshot;
    }

    private synchronized Snapshot fresh() {
        Snapshot snapshot = latest;
        if (!client.isConnected()) { // A member that no longer leads would keep each reader for the whole timeout.
            throw new IllegalStateException("The queue manager does not serve now.");
        }
        try {
            return snapshot != null && snapshot.ageNanos() < FRESH_NANOS ? snapshot : take();
        } catch (LannerException failure) {
            throw new IllegalStateException(failure.getMessage()); // A remote client does not have our classes.
        }
    }

    private void keepBeans(String managerName) {
        try {
            var beans = new Beans(managerName, this::fresh);
            try {
                List<Integer> census = List.of();
                while (!closed) {
                    census = takeIfChanged(census);
                    news.drainPermits();
                    Snapshot snapshot = latest;
                    if (snapshot != null) {
                        beans.match(snapshot);
                    }
                    while (!closed && !news.tryAcquire(CENSUS_SECONDS, TimeUnit.SECONDS)) {
                        census = takeIfChanged(census);
                    }
                }
            } finally {
                beans.unregisterAll();
            }
        } catch (JMException | InterruptedException failure) {
            LOG.log(Level.WARNING, "The figures are no longer published over JMX.", failure);
        }
    }

    /** Counting queues and peers costs almost nothing, unlike listing the queues. */
    private List<Integer> takeIfChanged(List<Integer> before) {
        try {
            List<Integer> now = List.of(
                    client.admin().machine().load().queues(),
                    client.peers().list().size(),
                    triggers.get().size());
            if (!now.equals(before)) {
                take();
            }
            return now;
        } catch (LannerException failure) {
            LOG.log(Level.DEBUG, "The MBeans stay as they are for now.", failure);
            return before;
        }
    }
}
