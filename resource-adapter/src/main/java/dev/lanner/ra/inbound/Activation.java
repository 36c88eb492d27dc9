package dev.lanner.ra.inbound;

import dev.lanner.client.Client;
import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.message.Messages;
import dev.lanner.ra.shared.Detached;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Route;
import dev.lanner.ra.shared.Settings;
import dev.lanner.ra.shared.Trouble;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.resource.spi.work.WorkManager;
import java.lang.System.Logger.Level;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One bean's workers. It keeps one of them free for the next message, up to {@code maxSessions} in all, so an idle bean
 * takes one of the server's threads, and a worker that ends for any reason is replaced when it is needed.
 */
public final class Activation {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");
    private static final int PAUSE_MILLIS_MIN = 25;
    private static final int PAUSE_MILLIS_MAX = 1_000;

    /** A refusal is audited, and a wrong password holds up the user's other logins. */
    private static final int REFUSED_PAUSE_MILLIS_MAX = 5_000;

    final MessageEndpointFactory endpoints;
    final LannerActivationSpec.Checked settings;
    final Links links;

    final Messages messages;
    final Method onMessage;
    final boolean transacted;

    private final LannerActivationSpec spec;
    private final LannerUrl url;
    private final Login ownLogin;
    private final QueueName destination;

    /** Null for a queue. */
    private final @Nullable Anchor anchor;

    private final String name;
    private final String resumed;
    private final Trouble waiting = new Trouble();
    private final Trouble uncommitted = new Trouble();
    private final Set<Worker> workers = ConcurrentHashMap.newKeySet();
    private final AtomicInteger free = new AtomicInteger();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final CompletableFuture<Boolean> workersEnded = new CompletableFuture<>();
    private volatile @Nullable WorkManager workManager;
    private volatile int pauseMillis;
    private volatile boolean failedToConnect;
    private volatile long stopDeadlineNanos;

    /** Throws for a wrong property. */
    public Activation(Host host, MessageEndpointFactory endpoints, LannerActivationSpec spec) throws ResourceException {
        this.endpoints = endpoints;
        this.spec = spec;
        settings = spec.check();
        destination = spec.destinationName();
        spec.lookUpFactory();
        url = spec.queueManager(host);
        ownLogin = spec.ownLogin();
        links = host.links();
        messages = Messages.allowing(url.allowedClasses());
        Class<?> bean = endpoints.getEndpointClass();
        anchor = destination.isTopic()
                ? new Anchor(links, destination, settings.selector(), spec.membership(destination, url, bean))
                : null;
        name = "%s on %s".formatted(bean == null ? "A bean" : bean.getName(), Settings.described(destination));
        resumed = name + " is ready for messages.";
        try {
            onMessage = MessageListener.class.getMethod("onMessage", Message.class);
            transacted = endpoints.isDeliveryTransacted(onMessage);
        } catch (NoSuchMethodException failure) {
            throw new NotSupportedException(name + " must implement jakarta.jms.MessageListener.", failure);
        }
    }

    /** Two beans that came by one derived name would each get only some of the messages. */
    public void checkApartFrom(Activation other) throws InvalidPropertyException {
        if (anchor != null
                && other.anchor != null
                && !spec.namesItsSubscription()
                && anchor.membership.equals(other.anchor.membership)
                && url.address().equals(other.url.address())) {
            throw Settings.invalid(
                    "subscriptionName",
                    "Another bean of the same class has the subscription %s. Give each a name of its own."
                            .formatted(Quoted.of(anchor.membership.name())));
        }
    }

    /** Throws for a missing destination or a taken subscription, if the queue manager is there to say so. */
    public void start(WorkManager manager) throws InvalidPropertyException {
        Route route = route();
        try (Links.Link link = links.share(route)) {
            Client unused = prepare(route, link);
        } catch (LannerException failure) {
            if (failure.code() == ErrorCode.QUEUE_NOT_FOUND) {
                throw Settings.invalid(
                        spec.destinationProperty(),
                        "%1$s A bean never creates its %2$s. Correct the name, declare the %2$s and use destinationLookup, or run 'lanner %2$s create'."
                                .formatted(failure.getMessage(), anchor == null ? "queue" : "topic"));
            } else if (failure.code() == ErrorCode.SUBSCRIPTION_IN_USE) {
                throw Settings.invalid("subscriptionName", failure.getMessage());
            }
        }
        workManager = manager;
        addWorker();
    }

    public boolean isFor(MessageEndpointFactory otherEndpoints, ActivationSpec otherSpec) {
        return spec == otherSpec && endpoints.equals(otherEndpoints);
    }

    /** Ends delivery, without waiting. */
    public synchronized void stop() {
        if (!isStopped()) {
            stopDeadlineNanos = System.nanoTime() + settings.stopTimeout().toNanos();
            stopped.countDown();
            workers.removeIf(Worker::cancel);
            workers.forEach(Worker::release);
            noteIfEnded();
        }
    }

    /** Waits up to {@code stopTimeout} for the deliveries in progress, and then takes their messages back. */
    public void awaitEnd() {
        awaitWorkers();
        if (anchor != null) {
            anchor.lift();
        }
    }

    private void noteIfEnded() {
        if (isStopped() && workers.isEmpty()) {
            workersEnded.complete(true);
        }
    }

    private void awaitWorkers() {
        Detached.awaitDespiteInterrupts(workersEnded, Duration.ofNanos(stopDeadlineNanos - System.nanoTime()));
        if (!workers.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "{0} still had {1} sessions at work when its stopTimeout ended. Their messages will come again.",
                    name,
                    workers.size());
            List.copyOf(workers).forEach(worker -> Detached.run(worker::abandon));
        }
    }

    /** Asked for each shift, because the adapter's password may have changed. */
    Route route() {
        return links.route(url, ownLogin);
    }

    /** Asks for the destination first, because subscribing would create it if the URL has {@code createQueues}. */
    Client prepare(Route route, Links.Link link) {
        Client client = link.connected();
        links.chores().catchUp(url, client);
        client.admin().describe(destination);
        if (anchor != null) {
            anchor.drop(route);
        }
        return client;
    }

    ClientConsumer subscribe(ClientSession session) {
        return anchor == null
                ? session.subscribe(destination, settings.selector())
                : session.subscribe(destination, settings.selector(), anchor.membership);
    }

    /** After a failure of the container, only a delivery or a long pause shows that it is over. */
    void ready() {
        if (pauseMillis == 0 || pauseMillis >= PAUSE_MILLIS_MAX || failedToConnect) {
            waiting.over(resumed);
        }
    }

    void busy() {
        if (free.decrementAndGet() == 0) {
            addWorker();
        }
    }

    void idle() {
        free.incrementAndGet();
    }

    void delivered() {
        if (pauseMillis != 0) {
            pauseMillis = 0;
            waiting.over(resumed);
        }
    }

    void notCommitted(Throwable failure) {
        uncommitted.report(
                name + " could not complete a transaction. Unless that committed, its message will come again.",
                failure);
    }

    /** Waits before the next try. A server that is still deploying the bean has no endpoints, which is no news. */
    void pauseAfter(Throwable failure) {
        int longest = Route.isRefusal(failure) ? REFUSED_PAUSE_MILLIS_MAX : PAUSE_MILLIS_MAX;
        int pause = Math.min(longest, Math.max(PAUSE_MILLIS_MIN, pauseMillis * 2));
        pauseMillis = pause;
        failedToConnect = failure instanceof LannerException;
        if (!isStopped() && (pause == PAUSE_MILLIS_MAX || !(failure instanceof UnavailableException))) {
            boolean keeps = anchor == null || anchor.membership.kind().isDurable();
            waiting.report(
                    name + " is waiting, and will start by itself. "
                            + (keeps ? "Its messages wait too." : "It is not durable, so it may miss messages."),
                    failure);
        }
        try {
            boolean unused = stopped.await(pause, TimeUnit.MILLISECONDS);
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }

    void ended(Worker worker) {
        synchronized (this) {
            if (!workers.remove(worker)) {
                return;
            }
            noteIfEnded();
        }
        busy();
    }

    private void addWorker() {
        if (workers.size() >= settings.maxSessions()) {
            return;
        }
        Worker worker = new Worker(this);
        synchronized (this) {
            if (isStopped() || workers.size() >= settings.maxSessions()) {
                return;
            }
            workers.add(worker);
            free.incrementAndGet();
        }
        new Job(worker).schedule(Objects.requireNonNull(workManager));
    }

    private boolean isStopped() {
        return stopped.getCount() == 0;
    }
}
