package dev.lanner.client.link;

import dev.lanner.client.protocol.Alarms;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.client.protocol.RequestOutbox;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins a connection's state to its present link. All use of that state happens inside {@link #run} or {@link #get},
 * which do not nest. The methods that wait or write release the lock meanwhile, so the state may change across them.
 */
public final class Exchange implements Transport.Listener {

    private final ReentrantLock lock = new ReentrantLock();
    private final Waiters waiters = new Waiters(lock);
    private final Duration timeout;
    private final ConnectionState state;
    private final RequestOutbox outbox;
    private final RequestWriter writer;
    private final Keeper keeper;
    private @Nullable Transport transport;
    private @Nullable SocketReader reader;
    private String lossCause = "";
    private @Nullable LannerException dismissal;
    private boolean ended;

    /** {@code address} is for messages. {@code timeout} bounds each call. */
    public Exchange(
            String address, Transport.Dialer dialer, Duration timeout, Function<Alarms, ConnectionState> newState) {
        this.timeout = timeout;
        this.keeper = new Keeper(this, address, dialer);
        this.state = newState.apply(new Alarms(System::nanoTime, keeper::wake));
        this.outbox = state.outbox();
        this.writer = new RequestWriter(this, lock, waiters, outbox, state.alarms());
    }

    /** Makes the first link, or throws. Later ones are made in the background. */
    public void connect() {
        keeper.start();
    }

    /** Drops the link for good, and fails the calls that wait. */
    public void end(String cause) {
        Transport last = get(() -> {
            ended = true;
            state.end(cause);
            waiters.wakeAll();
            return transport;
        });
        if (last != null) {
            lost(last, cause);
        }
        keeper.wake();
    }

    public ConnectionState state() {
        return state;
    }

    public Duration timeout() {
        return timeout;
    }

    /** Says why the queue manager is not answering, as the start of a sentence. */
    public String silence() {
        return state.isUp()
                ? "The queue manager at %s did not answer within %d ms".formatted(keeper.address(), timeout.toMillis())
                : "The queue manager at %s cannot be reached (%s)".formatted(keeper.address(), lossCause);
    }

    /** Runs the action with the lock held, and then writes the requests that cannot wait. */
    public <T extends @Nullable Object> T get(Supplier<T> action) {
        lock.lock();
        long addedBefore = outbox.added();
        try {
            return action.get();
        } finally {
            try {
                if (outbox.added() != addedBefore && outbox.patienceNanos() == RequestOutbox.AT_ONCE) {
                    writer.write();
                }
                writer.setBackstop();
            } finally {
                lock.unlock();
            }
        }
    }

    public void run(Runnable action) {
        get(() -> {
            action.run();
            return true;
        });
    }

    /** Wakes the threads that wait for something that the caller has brought about. */
    public void signal() {
        waiters.wakeReady();
    }

    /** Reads what has arrived, so that a recall is seen before the next hand-over. */
    public void catchUp(long nowNanos) {
        if (reader != null) {
            reader.catchUp(nowNanos);
        }
    }

    /** If there are requests after {@link RequestOutbox#added} was {@code mark}, waits until they have left this process. */
    public void flushAfter(long mark) {
        long target = outbox.added();
        if (target > mark) {
            writer.write();
            awaitLocally(() -> writer.hasWritten(target));
        }
    }

    /**
     * Waits for the answer to a call. An interrupt is kept for later while there is a link, so that the outcome is
     * known. False if the wait was given up, as it is while the login is refused: no answer can come then.
     */
    public boolean awaitAnswer(BooleanSupplier ready, long deadlineNanos) {
        return await(() -> ready.getAsBoolean() || state.refusedLogin() != null, deadlineNanos, false)
                && (state.refusedLogin() == null || ready.getAsBoolean());
    }

    /** Waits for a message. False if time ran out or the thread was interrupted. */
    public boolean awaitArrival(BooleanSupplier ready, long deadlineNanos) {
        return await(ready, deadlineNanos, true);
    }

    /** Waits for a thread that may be running the application's code. False if that thread waits for this one. */
    public boolean awaitThread(Supplier<@Nullable Thread> thread, BooleanSupplier ready) {
        return ready.getAsBoolean() || WaitGraph.await(thread, () -> awaitLocally(ready));
    }

    /** Writes what has gathered, or leaves it to the thread that is writing. */
    public void write() {
        writer.write();
    }

    /** Waits for other threads of this process, for as long as they take. */
    private void awaitLocally(BooleanSupplier ready) {
        boolean interrupted = false;
        while (!ready.getAsBoolean()) {
            interrupted |= Thread.interrupted();
            writer.setBackstop();
            waiters.park(ready, false, Long.MAX_VALUE);
        }
        restore(interrupted);
    }

    @Override
    public void received(Transport from, List<Response> responses) {
        lock.lock();
        try {
            dispatch(from, responses);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void lost(Transport link, String cause) {
        lock.lock();
        try {
            if (link != transport) {
                return;
            }
            if (reader != null) {
                reader.stop();
            }
            transport = null;
            reader = null;
            lossCause = dismissal == null ? cause : dismissal.getMessage();
            writer.stop();
            state.linkLost();
            waiters.wakeAll();
            keeper.wake();
        } finally {
            lock.unlock();
        }
        link.close();
    }

    boolean hasEnded() {
        return ended;
    }

    String lossCause() {
        return lossCause;
    }

    void noteCause(String cause) {
        lossCause = cause;
    }

    /** Takes a new link into use, and throws unless the queue manager welcomes it in time. */
    void greet(Transport link, Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean welcomed = get(() -> {
            awaitLocally(writer::isIdle); // A write to the last link ends soon, because that is closed.
            transport = link;
            dismissal = null;
            if (link instanceof SocketTransport socket) {
                reader = new SocketReader(this, lock, waiters, socket);
                reader.start();
            }
            if (!ended) {
                writer.start(link, state.hello());
            }
            await(() -> state.isUp() || transport != link || ended, deadline, false);
            return state.isUp();
        });
        if (!welcomed) {
            lost(link, "no answer within " + patience.toMillis() + " ms");
            LannerException refusal = get(() -> dismissal);
            if (refusal != null) {
                throw refusal;
            }
            throw new IOException(get(this::lossCause));
        }
    }

    void dispatch(Transport from, List<Response> responses) {
        if (from != transport || responses.isEmpty() || ended) {
            return;
        }
        long now = System.nanoTime();
        for (Response response : responses) {
            if (response instanceof Response.Dismissed dismissed) {
                dismissal = new LannerException(dismissed.code(), dismissed.cause());
            } else {
                state.receive(response, now);
            }
        }
        waiters.wakeReady();
        writer.setBackstop();
    }

    private boolean await(BooleanSupplier ready, long deadlineNanos, boolean interruptible) {
        boolean interrupted = false;
        boolean silent = false;
        try {
            while (!ready.getAsBoolean()) {
                writer.write();
                if (ready.getAsBoolean()) {
                    break;
                }
                interrupted |= Thread.interrupted();
                long nanosLeft = deadlineNanos - System.nanoTime();
                if (nanosLeft <= 0 || (interrupted && (interruptible || transport == null))) {
                    return false;
                }
                SocketReader socket = reader;
                if (socket != null && !silent && socket.claim()) {
                    silent = !socket.readFor(nanosLeft);
                } else {
                    if (socket != null) {
                        socket.delegate();
                    }
                    waiters.park(ready, true, nanosLeft);
                    silent = false;
                }
            }
            return true;
        } finally {
            if (reader != null) {
                reader.passOn();
            }
            restore(interrupted);
        }
    }

    static String causeOf(Throwable failure) {
        boolean expected = failure instanceof IOException || failure instanceof LannerException;
        return expected ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    private static void restore(boolean interrupted) {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
