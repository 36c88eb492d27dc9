package dev.lanner.ra.shared;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.web.WebOptions;
import dev.lanner.web.WebServer;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An adapter's links to queue managers: one for each URL and login, shared by its pooled connections and beans. A send
 * then joins the transaction of a bean's message without a round trip, and concurrent commits travel together.
 *
 * <p>Nothing connects until {@link #retain}, because a server does not stop an adapter whose deployment fails before its
 * start.
 */
public final class Links {
    /** How long something waits for an adapter that the server has yet to start. */
    public static final Duration START_WAIT = Duration.ofSeconds(30);

    /** How many links stay open though nothing uses them. */
    private static final int SPARE_MAX = 8;

    private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);
    private static final Duration RETRY = Duration.ofSeconds(1);

    final AdapterLogin adapterLogin;

    /** The route by which each address was last recovered. Trying it first spares the audit log a refusal a scan. */
    final Map<String, Route> recoverers = new ConcurrentHashMap<>();

    private final Map<LannerUrl, Connector> connectors = new HashMap<>();

    /** In the order of their last use. */
    private final Map<Route, Link> open = new LinkedHashMap<>();

    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Chores chores;
    private int users;

    // The chores call this only later.
    @SuppressWarnings("NullAway")
    public Links(AdapterLogin adapterLogin) {
        this.adapterLogin = adapterLogin;
        chores = new Chores(this);
    }

    /** A link, which stays open until each {@link #share} that gave it has been closed once. */
    public final class Link implements AutoCloseable {
        private final Route route;
        private final CompletableFuture<Client> attempt;
        private int shares;

        private Link(Route route, Connector connector) {
            this.route = route;
            attempt = Detached.call(() -> {
                Client client = connector.connect(route.login());
                client.onLoginRefused(() -> Detached.run(Links.this::closeSpares));
                client.start();
                return client;
            });
        }

        /** Throws if the queue manager no longer takes the login. */
        public Client client() {
            Client client = Detached.await(attempt);
            LannerException refusal = client.refusedLogin();
            if (refusal != null) {
                throw new LannerException(refusal.code(), refusal.getMessage());
            }
            return client;
        }

        /** For callers that retry by themselves, and must not sit out the URL's timeout. */
        public Client connected() {
            Client client = client();
            if (!client.isConnected()) {
                throw new LannerException(
                        ErrorCode.UNAVAILABLE,
                        "The queue manager at " + route.url().address() + " cannot be reached.");
            }
            return client;
        }

        @Override
        public void close() {
            synchronized (Links.this) {
                if (--shares > 0) {
                    return;
                }
                if (open.remove(route, this) && !attempt.isCompletedExceptionally()) {
                    open.put(route, this);
                }
            }
            closeSpares();
        }
    }

    /** The links stay until each call of this has had its {@link #release}. */
    public void retain() {
        synchronized (this) {
            users++;
        }
        started.complete(true);
        chores.workOff();
    }

    public void release() {
        List<Link> ending;
        List<Connector> used;
        synchronized (this) {
            if (--users > 0) {
                return;
            }
            closed.complete(true);
            ending = List.copyOf(open.values());
            open.clear();
            used = List.copyOf(connectors.values());
        }
        CompletableFuture<?>[] closing = ending.stream()
                .map(link -> Detached.submit(() -> link.attempt.join().close()))
                .toArray(CompletableFuture<?>[]::new);
        Detached.awaitDespiteInterrupts(CompletableFuture.allOf(closing), CLOSE_WAIT);
        Detached.await(Detached.submit(() -> used.forEach(Connector::close)));
    }

    public boolean isClosed() {
        return closed.isDone();
    }

    public Chores chores() {
        return chores;
    }

    /** With no login of its own, it has the adapter's, which may change from one call to the next. */
    public Route route(LannerUrl url, Login own) {
        return adapterLogin.route(url, own);
    }

    /**
     * Throws if the queue manager has never let this route in. From then on the client reconnects by itself. Callers
     * share one attempt, so that each waits for at most one.
     */
    public Link share(Route route) {
        awaitStart();
        Link link;
        synchronized (this) {
            Connector connector = connector(route.url());
            link = open.get(route);
            if (link == null || link.attempt.isCompletedExceptionally()) {
                link = new Link(route, connector);
                open.put(route, link);
            }
            link.shares++;
        }
        try {
            Client unused = link.client();
            return link;
        } catch (RuntimeException failure) {
            link.close();
            throw failure;
        }
    }

    /** Opens an embedded queue manager, has it serve other processes, and returns their URL. */
    public String listen(LannerUrl url, Endpoint endpoint) {
        Connector connector = connector(url);
        return Detached.await(Detached.call(() -> connector.listen(endpoint)));
    }

    /** Opens an embedded queue manager, and serves its HTTP port. The caller closes that before it releases the links. */
    public WebServer serveHttp(LannerUrl url, WebOptions options) {
        Connector connector = connector(url);
        return Detached.await(Detached.call(() -> WebServer.start(connector, options)));
    }

    /** Opens an embedded queue manager, and gives it a name and peers. */
    public void join(LannerUrl url, Peering peering) {
        Connector connector = connector(url);
        Detached.await(Detached.submit(() -> connector.join(peering)));
    }

    boolean hasStarted() {
        return started.isDone();
    }

    /** Waits between two tries, and says whether another makes sense. */
    boolean pause() {
        Detached.awaitAtMost(closed, RETRY);
        return !isClosed() && !Thread.currentThread().isInterrupted();
    }

    /**
     * A refused link would try its login for ever, and hold up that user's other logins. One that is merely down stays,
     * as it may have acknowledgements to repeat.
     */
    private void closeSpares() {
        List<Link> spare;
        synchronized (this) {
            spare = open.values().stream().filter(link -> link.shares == 0).toList();
        }
        for (int i = 0; i < spare.size(); i++) {
            Link link = spare.get(i);
            Client client = link.attempt.join();
            boolean surplus = i < spare.size() - SPARE_MAX && client.isConnected();
            if ((surplus || client.refusedLogin() != null) && removeIfSpare(link)) {
                Detached.run(client::close);
            }
        }
    }

    private synchronized boolean removeIfSpare(Link link) {
        return link.shares == 0 && open.remove(link.route, link);
    }

    private synchronized Connector connector(LannerUrl url) {
        if (isClosed()) {
            throw new LannerException(ErrorCode.CLOSED, "Lanner's resource adapter has stopped, so nothing was done.");
        }
        return connectors.computeIfAbsent(url, Connector::new);
    }

    private void awaitStart() {
        Detached.awaitAtMost(started, START_WAIT);
        if (!started.isDone()) {
            throw new LannerException(
                    ErrorCode.UNAVAILABLE, "The server has not started Lanner's resource adapter. See its log.");
        }
    }
}
