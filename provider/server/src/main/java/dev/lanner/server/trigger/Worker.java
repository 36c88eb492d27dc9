package dev.lanner.server.trigger;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A thread that takes one message of a trigger at a time, runs its actions and settles it. */
final class Worker {
    private final TriggerDefinition trigger;
    private final Client client;
    private final Source source;
    private final Status status;
    private final Thread thread;
    private volatile boolean stopping;
    private boolean busy;

    Worker(TriggerDefinition trigger, Client client, Source source, Status status) {
        this.trigger = trigger;
        this.client = client;
        this.source = source;
        this.status = status;
        thread = Daemons.create("trigger", this::run);
    }

    void start() {
        thread.start();
    }

    /** It takes no further message. */
    synchronized void stop() {
        stopping = true;
        if (!busy) {
            thread.interrupt();
        }
    }

    /** Ends the action that is running, which fails it. */
    void abort() {
        thread.interrupt();
    }

    void awaitEnd(long deadlineNanos) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
    }

    private void run() {
        try {
            while (!stopping) {
                try (ClientSession session = client.openSession(trigger.processing.mode)) {
                    watch(session);
                } catch (RuntimeException | OutOfMemoryError failure) {
                    if (!stopping) {
                        status.inert(whyInert(failure));
                        status.awaitNextTry();
                    }
                }
            }
        } catch (InterruptedException stopped) {
            // Closing the session has put back what it held.
        }
    }

    private void watch(ClientSession session) throws InterruptedException {
        session.checkBrowsable(trigger.queue, "");
        Source.Feed feed = source.openIn(session);
        status.running();
        while (!stopping) {
            WholeMessage message = feed.next();
            if (message != null) {
                var firing = new Firing(trigger, message, client, session, new ArrayList<>());
                setBusy(true);
                try {
                    handle(firing);
                } finally {
                    setBusy(false);
                }
                awaitStragglers(firing.stragglers());
            }
        }
    }

    /** A message that came just before a stop is still handled, since putting it back would cost it an attempt. */
    private synchronized void setBusy(boolean value) {
        busy = value;
        if (busy) {
            Thread.interrupted();
        }
    }

    private void handle(Firing firing) throws InterruptedException {
        List<Rule> matching = trigger.rules.matching(firing.message());
        boolean retrieves = trigger.processing.retrieves();
        boolean done = !matching.isEmpty();
        for (Rule rule : matching) {
            done = fire(rule, firing);
            if (!done && retrieves) {
                break; // The retry starts with the first rule again.
            }
        }
        if (retrieves && done) {
            commit(firing);
        } else if (retrieves) {
            firing.session().rollback();
        }
    }

    private boolean fire(Rule rule, Firing firing) throws InterruptedException {
        status.fired();
        try {
            rule.action().run(firing);
            return true;
        } catch (ActionFailure | RuntimeException | OutOfMemoryError failure) {
            status.failed("Rule %d (%s) failed for %s. %s"
                    .formatted(
                            trigger.rules.all().indexOf(rule) + 1,
                            rule.action().phrase(),
                            firing.view().id(),
                            describe(failure)));
            return false;
        }
    }

    private void commit(Firing firing) {
        try {
            firing.session().commit();
        } catch (LannerException refusal) {
            status.failed("The actions ran for %s, but its commit failed. %s"
                    .formatted(firing.view().id(), refusal.getMessage()));
        }
    }

    /** Going on would break the bound on actions at once, and pile up threads. */
    private void awaitStragglers(List<Thread> stragglers) throws InterruptedException {
        for (Thread straggler : stragglers) {
            status.blocked(true);
            try {
                while (straggler.isAlive() && !stopping) {
                    straggler.join();
                }
            } finally {
                status.blocked(false);
            }
        }
    }

    /** The client's own advice on a missing queue is about a URL, which a trigger does not have. */
    private String whyInert(Throwable failure) {
        return failure instanceof LannerException refusal && refusal.code() == ErrorCode.QUEUE_NOT_FOUND
                ? "Queue '%s' does not exist. Create it, or declare it in a [[queue]] table."
                        .formatted(trigger.queue.parent())
                : describe(failure);
    }

    private static String describe(Throwable failure) {
        return failure instanceof LannerException || failure instanceof ActionFailure
                ? String.valueOf(failure.getMessage())
                : "There was an unexpected %s.".formatted(Quoted.of(failure.toString()));
    }
}
