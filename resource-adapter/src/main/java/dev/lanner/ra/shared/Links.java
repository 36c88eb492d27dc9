package dev.lanner.ra.shared;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.QueueSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.transaction.xa.XAResource;

/**
 * An adapter's links to queue managers: one for each URL, shared by all pooled connections and beans. A send then joins
 * the transaction of a bean's message without a round trip, and concurrent commits travel together.
 *
 * <p>Nothing connects until {@link #retain}, because a server does not stop an adapter whose deployment fails before its
 * start.
 */
public final class Links {
    /** How long something waits for an adapter that the server has yet to start. */
    public static final Duration START_WAIT = Duration.ofSeconds(30);

    private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** A queue to create or delete, as soon as its queue manager can be reached. */
    private record Chore(LannerUrl url, QueueName queue, boolean creates) {}

    private final Map<LannerUrl, Connector> connectors = new HashMap<>();
    private final Map<LannerUrl, CompletableFuture<Client>> clients = new HashMap<>();
    private final Set<Chore> chores = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean retrying = new AtomicBoolean();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Trouble trouble = new Trouble();
    private int users;

    /** The links stay until each call of this has had its {@link #release}. */
    public void retain() {
        synchronized (this) {
            users++;
        }
        started.complete(true);
        workOff();
    }

    public void release() {
        List<CompletableFuture<Client>> open;
        List<Connector> used;
        synchronized (this) {
            if (--users > 0) {
                return;
            }
            closed.complete(true);
            open = List.copyOf(clients.values());
            used = List.copyOf(connectors.values());
        }
        CompletableFuture<?>[] closing = open.stream()
                .map(client -> Detached.submit(() -> client.join().close()))
                .toArray(CompletableFuture<?>[]::new);
        Detached.awaitAtMost(CompletableFuture.allOf(closing), CLOSE_WAIT);
        Detached.await(Detached.submit(() -> used.forEach(Connector::close)));
    }

    public boolean isClosed() {
        return closed.isDone();
    }

    /** Waits between two tries, and says whether another makes sense. */
    boolean pause() {
        Detached.awaitAtMost(closed, RETRY);
        return !isClosed() && !Thread.currentThread().isInterrupted();
    }

    /** Throws if the queue manager has never been reached. From then on the client reconnects by itself. */
    public Client client(LannerUrl url) {
        Client client = connect(url);
        catchUp(url, client);
        return client;
    }

    /** Does what has waited for this queue manager, so that no application finds a declared queue missing. */
    public void catchUp(LannerUrl url, Client client) {
        if (!chores.isEmpty() && client.isConnected()) {
            chores.stream()
                    .filter(chore -> chore.url.address().equals(url.address()))
                    .forEach(this::attempt);
        }
    }

    public XAResource recoveryResource(LannerUrl url) {
        awaitStart();
        return connector(url).xaResource();
    }

    /** Opens an embedded queue manager, and has it serve a loopback port. */
    public void listen(LannerUrl url, int port) {
        Connector connector = connector(url);
        Detached.await(Detached.submit(() -> connector.listen(Endpoint.loopback(port))));
    }

    public void create(LannerUrl url, QueueName queue) {
        chores.add(new Chore(url, queue, true));
        workOff();
    }

    public void delete(LannerUrl url, QueueName queue) {
        chores.add(new Chore(url, queue, false));
        workOff();
    }

    /** Callers share one attempt, so that each waits for at most one. */
    private Client connect(LannerUrl url) {
        awaitStart();
        CompletableFuture<Client> attempt;
        synchronized (this) {
            Connector connector = connector(url);
            attempt = clients.get(url);
            if (attempt == null || attempt.isCompletedExceptionally()) {
                attempt = Detached.call(() -> {
                    Client client = connector.connect();
                    client.start();
                    return client;
                });
                clients.put(url, attempt);
            }
        }
        return Detached.await(attempt);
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

    /** Tries on this thread, unless the queue manager is known to be away, and leaves the rest to the background. */
    private void workOff() {
        if (started.isDone() && !retrying.get() && !chores.stream().allMatch(this::attempt)) {
            retryInBackground();
        }
    }

    private void retryInBackground() {
        if (!isClosed() && retrying.compareAndSet(false, true)) {
            Detached.run(() -> {
                while (!chores.isEmpty() && !isClosed()) {
                    Detached.awaitAtMost(closed, RETRY);
                    chores.forEach(this::attempt);
                }
                retrying.set(false);
                if (!chores.isEmpty()) {
                    retryInBackground();
                }
            });
        }
    }

    private boolean attempt(Chore chore) {
        String verb = chore.creates ? "create" : "delete";
        try {
            Client client = requireConnected(chore.url, connect(chore.url));
            if (chore.creates) {
                client.admin().create(chore.queue, QueueSettings.DEFAULT);
            } else {
                client.admin().delete(chore.queue);
            }
        } catch (LannerException failure) {
            if (failure.code() != (chore.creates ? ErrorCode.QUEUE_EXISTS : ErrorCode.QUEUE_NOT_FOUND)) {
                if (!isClosed()) {
                    trouble.report("Waiting to %s the queue '%s'.".formatted(verb, chore.queue), failure);
                }
                return false;
            }
        }
        chores.remove(chore);
        trouble.over("The queue '%s' has now been %sd.".formatted(chore.queue, verb));
        return true;
    }

    /** For callers that retry by themselves, and must not sit out the URL's timeout. */
    public static Client requireConnected(LannerUrl url, Client client) {
        if (!client.isConnected()) {
            throw new LannerException(
                    ErrorCode.UNAVAILABLE, "The queue manager at " + url.address() + " cannot be reached.");
        }
        return client;
    }
}
