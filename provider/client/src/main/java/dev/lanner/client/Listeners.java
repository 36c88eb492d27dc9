package dev.lanner.client;

import dev.lanner.client.link.Daemons;
import dev.lanner.client.link.Exchange;
import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ConsumerOperation;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a session's listeners one at a time and in turn, on a thread that lasts while there are any. It keeps the JVM
 * alive, because a program may do all its work in listeners.
 */
final class Listeners {
    private static final System.Logger LOG = System.getLogger("dev.lanner.client");
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Entry(ClientConsumer consumer, Consumer<WholeMessage> listener) {}

    private record Turn(Received received, Consumer<WholeMessage> listener) {}

    private final Caller caller;
    private final Exchange exchange;

    /** Replaced, never changed, because the thread goes through it while it releases the lock. */
    private List<Entry> entries = List.of();

    private int next;
    private boolean running;
    private boolean ended;
    private volatile @Nullable Thread thread;

    Listeners(Caller caller) {
        this.caller = caller;
        this.exchange = caller.exchange;
    }

    boolean isCurrentThread() {
        return thread == Thread.currentThread();
    }

    boolean isRunning() {
        return running;
    }

    boolean has(ClientConsumer consumer) {
        return !entries.isEmpty() && entries.stream().anyMatch(entry -> entry.consumer == consumer);
    }

    void set(ClientConsumer consumer, @Nullable Consumer<WholeMessage> listener) {
        if (listener == null && !has(consumer)) {
            return;
        }
        List<Entry> changed = new ArrayList<>(entries);
        changed.removeIf(entry -> entry.consumer == consumer);
        consumer.subscription.setAwaited(false);
        if (listener != null && !ended) {
            changed.add(new Entry(consumer, listener));
            if (thread == null) {
                Thread started = Daemons.createUserThread("listener", this::run);
                thread = started;
                started.start();
            }
        }
        entries = changed;
        caller.session.changed();
    }

    void end() {
        ended = true;
    }

    private void run() {
        for (Turn turn = exchange.get(this::awaitTurn); turn != null; turn = exchange.get(this::awaitTurn)) {
            try {
                turn.listener.accept(turn.received.message());
            } catch (Throwable failure) { // Whatever it is, the other messages still have to be delivered.
                LOG.log(Level.WARNING, "A message listener failed.", failure);
                turn.received.fail();
                continue;
            }
            turn.received.finish();
        }
    }

    /** Null when the thread should end. */
    private @Nullable Turn awaitTurn() {
        running = false;
        if (ended || !caller.connection.isStarted()) {
            exchange.signal();
        }
        long now = System.nanoTime();
        long askAt = now + ClientConsumer.PUT_OFF_NANOS;
        for (Entry entry : entries) {
            entry.consumer.subscription.wantsMore(now);
        }
        exchange.catchUp(now);
        while (!entries.isEmpty() && !caller.session.isClosed()) {
            Thread.interrupted(); // A listener may leave its thread interrupted.
            long seen = caller.session.changes();
            try {
                Turn turn = poll(now);
                if (turn != null) {
                    return turn;
                }
                boolean putOff = ask(now - askAt < 0);
                exchange.awaitArrival(
                        () -> caller.session.changes() != seen, putOff ? askAt : now + ClientConsumer.FOREVER_NANOS);
            } catch (LannerException failure) {
                report(failure);
                exchange.awaitArrival(() -> entries.isEmpty(), System.nanoTime() + RETRY_NANOS);
            }
            now = System.nanoTime();
        }
        thread = null;
        return null;
    }

    private @Nullable Turn poll(long now) {
        List<Entry> candidates = entries;
        for (int i = 0; i < candidates.size() && candidates == entries; i++) {
            next = (next + 1) % candidates.size();
            Entry entry = candidates.get(next);
            LannerException failure = entry.consumer.subscription.failure();
            if (failure != null) {
                set(entry.consumer, null);
                report(failure);
                continue;
            }
            Received received = take(entry, now);
            if (received != null) {
                keepOthersSupplied(entry);
                return new Turn(received, entry.listener);
            }
        }
        return null;
    }

    /** Counts as running from the start, because a stop must also wait for a message that is being fetched. */
    private @Nullable Received take(Entry entry, long now) {
        Received received = null;
        running = true;
        try {
            received = entry.consumer.poll(now);
            return received;
        } finally {
            running = received != null;
            if (!running && (ended || !caller.connection.isStarted())) {
                exchange.signal();
            }
        }
    }

    /** One busy queue must not keep the session's other consumers from their turns. */
    private void keepOthersSupplied(Entry served) {
        for (Entry entry : entries) {
            Subscription subscription = entry.consumer.subscription;
            if (entry.consumer != served.consumer) {
                subscription.setAwaited(false);
                if (!subscription.isFlowing()) {
                    subscription.ask(ConsumerOperation.Need.WAITING);
                }
            }
        }
    }

    /** Tells the queue manager which consumers wait. True if that was put off for any. */
    private boolean ask(boolean mayPutOff) {
        boolean putOff = false;
        for (Entry entry : entries) {
            Subscription subscription = entry.consumer.subscription;
            if (mayPutOff && subscription.isFlowing()) {
                putOff = true;
            } else {
                subscription.ask(ConsumerOperation.Need.WAITING);
            }
            subscription.setAwaited(true);
        }
        return putOff;
    }

    private void report(LannerException failure) {
        if (!caller.connection.report(failure)) {
            LOG.log(Level.WARNING, "A message listener cannot be served: {0}", failure.getMessage());
        }
    }
}
