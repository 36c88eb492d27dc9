package dev.lanner.ra.shared;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.operations.declare.Declarations;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Declared destinations to create and temporary ones to delete, as soon as their queue manager allows it. */
public final class Chores {
    private static final long REFUSED_PAUSE_NANOS_MIN = TimeUnit.SECONDS.toNanos(1);
    private static final long REFUSED_PAUSE_NANOS_MAX = TimeUnit.MINUTES.toNanos(1);
    static final Set<ErrorCode> OUTAGES =
            Set.of(ErrorCode.UNAVAILABLE, ErrorCode.OUTCOME_UNKNOWN, ErrorCode.TLS_FAILED, ErrorCode.INTERRUPTED);

    private record Chore(LannerUrl url, Login own, QueueName name, boolean creates) {}

    private record Pause(long nanos, long endNanos) {}

    private final Links links;
    private final Set<Chore> pending = ConcurrentHashMap.newKeySet();

    /** Only the background tries these again, because a refusal is slow and is audited. */
    private final Map<Chore, Pause> refused = new ConcurrentHashMap<>();

    private final AtomicBoolean retrying = new AtomicBoolean();
    private final Trouble trouble = new Trouble();
    private volatile @Nullable Declared declared;
    private volatile boolean away;

    Chores(Links links) {
        this.links = links;
    }

    /** With the adapter's login. */
    public void create(LannerUrl url, QueueName name) {
        add(new Chore(url, Login.NONE, name, true));
    }

    /** Holds back that queue manager's destinations, which would otherwise be created with the wrong kind. */
    public void expect(LannerUrl url, Declarations declarations) {
        declared = new Declared(links, url, declarations);
    }

    /** Applies what is expected, and throws if that fails. If the queue manager is away, the background does it. */
    public void declare() {
        Declared file = declared;
        if (file != null) {
            Detached.await(Detached.submit(file::applyAtStart));
            workOff();
        }
    }

    /** Over the link that made it, which alone may. */
    public void delete(Route route, QueueName temporary) {
        add(new Chore(route.url(), route.login(), temporary, false));
    }

    /** Does what has waited for this queue manager, so that no application finds a declared queue missing. */
    public void catchUp(LannerUrl url, Client client) {
        Declared file = declared;
        if (file != null && file.holdsBack(url) && client.isConnected()) {
            file.retry();
        }
        if (!pending.isEmpty() && client.isConnected()) {
            pending.stream()
                    .filter(chore -> chore.url.address().equals(url.address()))
                    .forEach(this::attempt);
        }
    }

    /** Tries on this thread, unless the queue manager is known to be away, and leaves the rest to the background. */
    void workOff() {
        if (links.hasStarted()) {
            pending.stream().takeWhile(chore -> !away).forEach(this::attempt);
            retryInBackground();
        }
    }

    private void add(Chore chore) {
        refused.remove(chore);
        pending.add(chore);
        workOff();
    }

    private boolean hasWork() {
        Declared file = declared;
        return !links.isClosed() && (!pending.isEmpty() || !refused.isEmpty() || (file != null && file.isWaiting()));
    }

    private void retryInBackground() {
        if (hasWork() && retrying.compareAndSet(false, true)) {
            Detached.run(() -> {
                while (hasWork() && links.pause()) {
                    Optional.ofNullable(declared).ifPresent(Declared::retry);
                    pending.forEach(this::attempt);
                    refused.forEach((chore, pause) -> {
                        if (System.nanoTime() - pause.endNanos >= 0) {
                            attempt(chore);
                        }
                    });
                }
                retrying.set(false);
                retryInBackground();
            });
        }
    }

    private void attempt(Chore chore) {
        Declared file = declared;
        if (chore.creates && file != null && file.holdsBack(chore.url)) {
            return;
        }
        String verb = chore.creates ? "create" : "delete";
        try (Links.Link link = links.share(links.route(chore.url, chore.own))) {
            if (chore.creates) {
                createIfMissing(link.connected().admin(), chore.name);
            } else {
                link.connected().admin().delete(chore.name);
            }
            trouble.over("%s has now been %sd.".formatted(Quoted.of(chore.name.toString()), verb));
        } catch (LannerException failure) {
            // A temporary destination that cannot be deleted is gone, or goes with its link.
            if (chore.creates || OUTAGES.contains(failure.code())) {
                putOff(chore, failure);
                if (!links.isClosed()) {
                    trouble.report("Waiting to %s %s.".formatted(verb, Settings.described(chore.name)), failure);
                }
                return;
            }
        }
        away = false;
        pending.remove(chore);
        refused.remove(chore);
    }

    private void putOff(Chore chore, LannerException failure) {
        away = !Route.isRefusal(failure);
        if (!away) {
            refused.compute(chore, (same, last) -> {
                long nanos = last == null ? REFUSED_PAUSE_NANOS_MIN : Math.min(REFUSED_PAUSE_NANOS_MAX, last.nanos * 2);
                return new Pause(nanos, System.nanoTime() + nanos);
            });
            pending.remove(chore);
        }
    }

    /** Looks first, because a user may have rights on a queue and no right to create one. */
    private static void createIfMissing(Admin admin, QueueName name) {
        try {
            admin.describe(name);
            return;
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.QUEUE_NOT_FOUND && failure.code() != ErrorCode.ACCESS_DENIED) {
                throw failure;
            }
        }
        try {
            admin.create(name, QueueSettings.DEFAULT);
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.QUEUE_EXISTS) {
                throw failure;
            }
        }
    }
}
