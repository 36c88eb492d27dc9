package dev.lanner.ra.inbound;

import dev.lanner.client.Client;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.jms.message.Messages;
import dev.lanner.ra.shared.Detached;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Settings;
import dev.lanner.ra.shared.Trouble;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.resource.spi.work.WorkManager;
import java.lang.System.Logger.Level;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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

    final MessageEndpointFactory endpoints;
    final LannerActivationSpec.Checked settings;
    final Links links;
    final LannerUrl url;
    final QueueName queue;
    final Messages messages;
    final Method onMessage;
    final boolean transacted;

    private final ActivationSpec spec;
    private final String name;
    private final String resumed;
    private final Trouble waiting = new Trouble();
    private final Trouble uncommitted = new Trouble();
    private final Set<Worker> workers = ConcurrentHashMap.newKeySet();
    private final AtomicInteger free = new AtomicInteger();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile @Nullable WorkManager workManager;
    private volatile int pauseMillis;
    private long stopDeadlineNanos;

    /** Throws for a wrong property, and for a missing queue if the queue manager is there to say so. */
    public Activation(Host host, MessageEndpointFactory endpoints, LannerActivationSpec spec) throws ResourceException {
        this.endpoints = endpoints;
        this.spec = spec;
        settings = spec.check();
        queue = spec.queue();
        spec.lookUpFactory();
        url = spec.queueManager(host);
        links = host.links();
        messages = Messages.allowing(url.allowedClasses());
        Class<?> bean = endpoints.getEndpointClass();
        name = "%s on the queue '%s'".formatted(bean == null ? "A bean" : bean.getName(), queue);
        resumed = name + " is ready for messages.";
        try {
            onMessage = MessageListener.class.getMethod("onMessage", Message.class);
            transacted = endpoints.isDeliveryTransacted(onMessage);
        } catch (NoSuchMethodException failure) {
            throw new NotSupportedException(name + " must implement jakarta.jms.MessageListener.", failure);
        }
        try {
            connect();
        } catch (LannerException failure) {
            if (failure.code() == ErrorCode.QUEUE_NOT_FOUND) {
                throw Settings.invalid(
                        spec.queueProperty(),
                        failure.getMessage() + " A bean never creates its queue. Correct the name, declare the queue"
                                + " and use destinationLookup, or run 'lanner queue create'.");
            }
        }
    }

    public void start(WorkManager manager) {
        workManager = manager;
        addWorker();
    }

    public boolean isFor(MessageEndpointFactory otherEndpoints, ActivationSpec otherSpec) {
        return spec == otherSpec && endpoints.equals(otherEndpoints);
    }

    /** Ends delivery, without waiting. */
    public synchronized void stop() {
        stopDeadlineNanos = System.nanoTime() + settings.stopTimeout().toNanos();
        stopped.countDown();
        workers.removeIf(Worker::cancel);
        workers.forEach(Worker::release);
    }

    /** Waits up to {@code stopTimeout} for the deliveries in progress, and then takes their messages back. */
    public synchronized void awaitEnd() {
        try {
            while (!workers.isEmpty() && stopDeadlineNanos - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, stopDeadlineNanos - System.nanoTime());
            }
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
        if (!workers.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "{0} still had {1} sessions at work when its stopTimeout ended. Their messages will come again.",
                    name,
                    workers.size());
            List.copyOf(workers).forEach(worker -> Detached.run(worker::abandon));
        }
    }

    /** Asks for the queue first, because subscribing would create it if the URL has {@code createQueues}. */
    Client connect() {
        Client client = Links.requireConnected(url, links.client(url));
        client.admin().describe(queue);
        return client;
    }

    void ready() {
        if (pauseMillis == 0 || pauseMillis == PAUSE_MILLIS_MAX) {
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
        int pause = Math.min(PAUSE_MILLIS_MAX, Math.max(PAUSE_MILLIS_MIN, pauseMillis * 2));
        pauseMillis = pause;
        if (!isStopped() && (pause == PAUSE_MILLIS_MAX || !(failure instanceof UnavailableException))) {
            waiting.report(name + " is waiting, and will start by itself. No message is lost.", failure);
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
            notifyAll();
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
