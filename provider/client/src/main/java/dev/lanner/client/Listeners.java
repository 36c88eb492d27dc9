package dev.lanner.client;

import dev.lanner.client.link.Daemons;
import dev.lanner.client.link.Exchange;
import dev.lanner.core.error.LannerException;
import java.lang.System.Logger.Level;
import java.util.Objects;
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

    private record Turn(Received received, Consumer<WholeMessage> listener) {}

    private final Caller caller;
    private final Exchange exchange;
    private final Rota rota = new Rota();
    private boolean running;
    private boolean ended;
    private volatile @Nullable Thread thread;

    Listeners(Caller caller) {
        this.caller = caller;
        this.exchange = caller.exchange;
    }

    boolean isCurrentThread() {
        return runsOn(Thread.currentThread());
    }

    boolean runsOn(Thread candidate) {
        return thread == candidate;
    }

    void set(ClientConsumer consumer, boolean listening) {
        if (listening && !ended) {
            rota.add(consumer);
            if (thread == null) {
                Thread started = Daemons.createUserThread("listener", this::run);
                thread = started;
                started.start();
            }
        } else {
            rota.remove(consumer);
        }
        caller.session.changed();
    }

    /** No listener is added afterwards. */
    void end() {
        ended = true;
    }

    /** After a stop or the end, waits for the listener that is running. False if that is the caller, or waits for it. */
    boolean awaitPause() {
        return exchange.awaitThread(() -> thread, () -> !running || !isPaused());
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
        rest();
        long now = System.nanoTime();
        long askAt = ClientConsumer.putOffUntil(now);
        rota.comeBack(now);
        exchange.catchUp(now);
        while (!rota.isEmpty() && !caller.session.isClosed()) {
            Thread.interrupted(); // A listener may leave its thread interrupted.
            long seen = caller.session.changes();
            try {
                Turn turn = poll(now);
                if (turn != null) {
                    return turn;
                }
                boolean putOff = rota.startWait(now - askAt < 0);
                exchange.awaitArrival(
                        () -> caller.session.changes() != seen, putOff ? askAt : now + ClientConsumer.FOREVER_NANOS);
            } catch (LannerException failure) {
                rota.comeBack(now);
                report(failure);
                exchange.awaitArrival(rota::isEmpty, System.nanoTime() + RETRY_NANOS);
            }
            now = System.nanoTime();
        }
        thread = null;
        return null;
    }

    private @Nullable Turn poll(long now) {
        for (int left = rota.lineLength(); left > 0; left--) {
            ClientConsumer consumer = rota.next();
            if (consumer == null) {
                break; // Some were closed while the lock was released.
            }
            LannerException failure = consumer.subscription.failure();
            if (failure != null) {
                consumer.setListener(null);
                report(failure);
                continue;
            }
            Consumer<WholeMessage> listener = Objects.requireNonNull(consumer.listener());
            Received received = take(consumer, now);
            if (received != null) {
                rota.startTurn();
                return new Turn(received, listener);
            }
            rota.foundNothing();
        }
        return null;
    }

    /** Counts as running from the start, because a stop must also wait for a message that is being fetched. */
    private @Nullable Received take(ClientConsumer consumer, long now) {
        Received received = null;
        running = true;
        try {
            received = consumer.poll(now);
            return received;
        } finally {
            if (received == null) {
                rest();
            }
        }
    }

    private void rest() {
        running = false;
        if (isPaused()) {
            exchange.signal();
        }
    }

    private boolean isPaused() {
        return ended || !caller.connection.isStarted();
    }

    private void report(LannerException failure) {
        if (!caller.connection.report(failure)) {
            LOG.log(Level.WARNING, "A message listener cannot be served: {0}", failure.getMessage());
        }
    }
}
