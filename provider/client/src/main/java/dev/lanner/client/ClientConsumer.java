package dev.lanner.client;

import dev.lanner.client.link.Crowd;
import dev.lanner.client.link.Exchange;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.client.protocol.Lease;
import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.SessionOperation;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Receives from one queue, either on request or through a listener. */
public final class ClientConsumer implements AutoCloseable {
    /** A consumer with credit gets what comes without asking, so it waits this long before it says that it waits. */
    private static final long PUT_OFF_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** Over a century, and small enough to add to the clock. */
    static final long FOREVER_NANOS = Long.MAX_VALUE / 2;

    final Subscription subscription;

    private final Caller caller;
    private final Exchange exchange;
    private final Listeners listeners;
    private final Consumer<ClientConsumer> onClose;
    private final BooleanSupplier delivering;
    private @Nullable Consumer<WholeMessage> listener;
    /** The thread that is in a receive, or has a message in hand. */
    private @Nullable Thread user;

    private @Nullable Call returned;
    private boolean headsOnly;

    ClientConsumer(Caller caller, Subscription subscription, Listeners listeners, Consumer<ClientConsumer> onClose) {
        this.caller = caller;
        this.exchange = caller.exchange;
        this.subscription = subscription;
        this.listeners = listeners;
        this.onClose = onClose;
        this.delivering = subscription::isDelivering;
    }

    /** Waits until there is a message. Null if the consumer is closed meanwhile. */
    public @Nullable Received receive() {
        return receive(FOREVER_NANOS);
    }

    /** Null if there is no message in time. With a zero wait it takes only one that is there already. */
    public @Nullable Received receive(Duration wait) {
        return receive(Math.min(TimeUnit.NANOSECONDS.convert(wait), FOREVER_NANOS));
    }

    /**
     * Has the session's own thread pass each message to the listener, and finish it afterwards. If the listener throws,
     * the message fails instead. Null ends that.
     */
    public void listen(@Nullable Consumer<WholeMessage> next) {
        exchange.run(() -> {
            if (next != null && listener == null && user != null && !listeners.runsOn(user)) {
                throw inUse();
            }
            setListener(subscription.isClosed() ? null : next);
            if (next == null) {
                subscription.giveBack();
            }
            exchange.signal();
        });
    }

    /** Has a receive give only the first part of a long message, for a caller that first wants to know its size. */
    public void leaveLaterParts() {
        exchange.run(() -> headsOnly = true);
    }

    /** The whole of a message that the session has received from this consumer, and still holds. */
    public WholeMessage withLaterParts(QueuedMessage message) {
        return exchange.get(() -> {
            byte[] whole = Parts.fetch(caller, message, () -> true);
            if (whole == null) {
                throw caller.unavailable();
            }
            return new WholeMessage(message, whole);
        });
    }

    /** Waits for a receive or a listener on another thread. What was received can still be committed or rolled back. */
    @Override
    public void close() {
        exchange.run(() -> {
            startClosing();
            exchange.signal();
            awaitClosed();
        });
    }

    void startClosing() {
        boolean matters = subscription.endMatters();
        subscription.close();
        setListener(null);
        if (matters) {
            returned = caller.session.submit(Call.Kind.ON_THIS_LINK, new SessionOperation.Sync());
        }
    }

    /**
     * Also waits until its read-ahead is back in place, so that the next consumer gets the queue in order. False if it is
     * still in use, by the caller or by a thread that waits for it.
     */
    boolean awaitClosed() {
        caller.awaitBriefly(returned);
        boolean unused = exchange.awaitThread(() -> user, () -> user == null);
        onClose.accept(this);
        return unused;
    }

    @Nullable
    Consumer<WholeMessage> listener() {
        return listener;
    }

    void setListener(@Nullable Consumer<WholeMessage> next) {
        if (next != null || listener != null) {
            listener = next;
            subscription.setAwaited(false);
            listeners.set(this, next != null);
        }
    }

    static long putOffUntil(long nowNanos) {
        return nowNanos + Crowd.stretched(PUT_OFF_NANOS);
    }

    /** A thread is about to wait, and says so unless a message will come unasked. True if that was put off. */
    private boolean expect(ConsumerOperation.Need need, boolean mayPutOff) {
        boolean putOff = mayPutOff && subscription.isFlowing();
        if (!putOff) {
            subscription.ask(need);
        }
        subscription.setAwaited(true);
        return putOff;
    }

    /** Hands over the next message if it has arrived. Needs the lock. */
    @Nullable
    Received poll(long nowNanos) {
        if (!subscription.isDelivering() || !makeRoomToAcknowledge()) {
            return null;
        }
        long mark = caller.connection.outbox().added();
        Lease lease = subscription.take(nowNanos);
        subscription.setAwaited(false);
        if (lease == null) {
            return null;
        }
        Thread before = user;
        user = Thread.currentThread();
        boolean handed = false;
        try {
            byte[] whole = headsOnly ? lease.message().head() : Parts.fetch(caller, lease.message(), delivering);
            if (whole == null) {
                return null;
            }
            if (listener != null) {
                caller.session.enlistment().forgetFailure(); // Each call of a listener is new work.
            }
            caller.session.enlistment().checkMayWork();
            if (!subscription.handOver(lease, nowNanos)) {
                return null;
            }
            exchange.flushAfter(mark);
            handed = true;
            return new Received(this, lease, whole);
        } finally {
            if (!handed) {
                subscription.putBack(lease);
                user = before;
                exchange.signal();
            }
        }
    }

    /** Ends a hand-over. An acknowledgement that this makes has left the process when it returns. */
    void release(Consumer<Subscription> ending) {
        exchange.run(() -> {
            long mark = caller.connection.outbox().added();
            try {
                ending.accept(subscription);
                exchange.flushAfter(mark);
            } finally {
                leave();
            }
        });
    }

    private @Nullable Received receive(long waitNanos) {
        long now = System.nanoTime();
        return exchange.get(() -> {
            enter();
            Received received = null;
            try {
                subscription.wantsMore(now);
                exchange.catchUp(now);
                received = poll(now);
                if (received == null && waitNanos > 0) {
                    received = await(ConsumerOperation.Need.WAITING, now + waitNanos);
                }
                if (received == null) {
                    received = lookOnceMore(waitNanos > 0);
                }
                return received;
            } finally {
                if (received == null) {
                    subscription.stopWaiting();
                    leave();
                }
            }
        });
    }

    /** Makes sure that null means an empty queue. Only a timed receive may also end in null for lack of an answer. */
    private @Nullable Received lookOnceMore(boolean timed) {
        if (timed && !caller.connection.isUp()) {
            return null;
        }
        long deadline = timed ? caller.briefDeadline() : caller.deadline();
        Received received = await(ConsumerOperation.Need.NOW, deadline);
        if (received == null && !timed && !hasLookedEverywhere()) {
            throw caller.unavailable();
        }
        return received;
    }

    private @Nullable Received await(ConsumerOperation.Need need, long deadline) {
        long now = System.nanoTime();
        long askAt = need == ConsumerOperation.Need.WAITING ? putOffUntil(now) : now;
        while (true) {
            checkUsable();
            long seen = caller.session.changes();
            Received received = poll(now);
            if (received != null
                    || subscription.isClosed()
                    || now - deadline >= 0
                    || (need == ConsumerOperation.Need.NOW && hasLookedEverywhere())) {
                return received;
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new LannerException(ErrorCode.INTERRUPTED, "The thread was interrupted. It received nothing.");
            }
            boolean putOff = expect(need, now - askAt < 0 && askAt - deadline < 0);
            exchange.awaitArrival(() -> caller.session.changes() != seen, putOff ? askAt : deadline);
            now = System.nanoTime();
        }
    }

    private boolean hasLookedEverywhere() {
        return subscription.foundEmpty() || subscription.isClosed() || !caller.connection.isStarted();
    }

    /** False if the consumer has stopped delivering meanwhile. */
    private boolean makeRoomToAcknowledge() {
        ConnectionState connection = caller.connection;
        if (!connection.hasRoomToAcknowledge()) {
            subscription.setAwaited(false);
            connection.syncAll();
            exchange.awaitAnswer(
                    () -> connection.hasRoomToAcknowledge() || !subscription.isDelivering(), caller.deadline());
            if (subscription.isDelivering() && !connection.hasRoomToAcknowledge()) {
                throw caller.unavailable();
            }
        }
        return subscription.isDelivering();
    }

    private void checkUsable() {
        if (!subscription.isClosed()) {
            caller.checkOpen();
            caller.session.enlistment().checkMayWork();
            LannerException failure = subscription.failure();
            if (failure != null) {
                throw Caller.rethrown(failure);
            }
        }
    }

    private void enter() {
        if (user != null || listener != null) {
            throw inUse();
        }
        user = Thread.currentThread();
    }

    private static LannerException inUse() {
        return new LannerException(
                ErrorCode.NOT_ALLOWED,
                "This consumer has a listener or another receive under way. Use one consumer for each.");
    }

    private void leave() {
        user = null;
        if (subscription.isClosed()) {
            exchange.signal();
        }
    }
}
