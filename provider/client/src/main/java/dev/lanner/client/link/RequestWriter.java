package dev.lanner.client.link;

import dev.lanner.client.protocol.Alarms;
import dev.lanner.client.protocol.RequestOutbox;
import dev.lanner.core.wire.Request;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Decides who writes a connection's requests. A thread writes its own, which saves a hand-off, unless another is
 * writing already, and the keeper writes what is left. Guarded by the exchange's lock, which each write releases.
 */
final class RequestWriter {
    /** How many writes a thread makes in a row, mostly for others, before it leaves the rest to the keeper. */
    private static final int TURNS_MAX = 4;

    private final Transport.Listener listener;
    private final ReentrantLock lock;
    private final Waiters waiters;
    private final RequestOutbox outbox;
    private final Alarms.Alarm backstop;
    private @Nullable Transport link;
    private boolean writing;
    private boolean wanted;
    private boolean hurried;
    private long written;
    private long backstopPatienceNanos = Long.MAX_VALUE;

    // The alarm calls this writer only later.
    @SuppressWarnings("NullAway")
    RequestWriter(
            Transport.Listener listener, ReentrantLock lock, Waiters waiters, RequestOutbox outbox, Alarms alarms) {
        this.listener = listener;
        this.lock = lock;
        this.waiters = waiters;
        this.outbox = outbox;
        this.backstop = alarms.create(this::linger); // The keeper writes whenever it wakes.
    }

    boolean isIdle() {
        return !writing;
    }

    /** Whether as many requests as {@link RequestOutbox#added} once gave have left, or were dropped with a link. */
    boolean hasWritten(long count) {
        return written >= count;
    }

    /** It must be idle. The hello is a write like any other, because its answer may come before it has returned. */
    void start(Transport next, Request hello) {
        link = next;
        writeOut(next, List.of(hello));
    }

    void stop() {
        link = null;
        written = outbox.added();
        wanted = false;
        backstopPatienceNanos = Long.MAX_VALUE;
    }

    /** Writes what has gathered, or leaves it to the thread that is writing. */
    void write() {
        if (outbox.isEmpty()) {
            return;
        }
        wanted = true;
        if (writing) {
            return;
        }
        int turns = link instanceof SocketTransport && Daemons.isCurrentThreadVirtual() ? 0 : TURNS_MAX;
        for (; turns > 0 && wanted && link != null; turns--) {
            backstopPatienceNanos = Long.MAX_VALUE;
            wanted = false;
            writeOut(link, outbox.drain());
        }
        if (wanted) {
            backstop.ringWithin(0);
        }
        setBackstop();
    }

    /** Has the keeper write what has gathered, if nobody else does in time. */
    void setBackstop() {
        if (!writing && outbox.patienceNanos() < backstopPatienceNanos) {
            backstopPatienceNanos = outbox.patienceNanos();
            hurried |= backstopPatienceNanos <= RequestOutbox.SOON;
            backstop.ringWithin(backstopPatienceNanos);
        }
    }

    /** Keeps the keeper coming back while it is needed soon again and again, which is cheaper than waking it each time. */
    private void linger() {
        if (hurried) {
            hurried = false;
            backstop.ringWithin(RequestOutbox.SOON);
        }
    }

    private void writeOut(Transport to, List<Request> requests) {
        long through = outbox.added();
        writing = true;
        lock.unlock();
        try {
            to.write(requests);
        } catch (IOException | RuntimeException | Error failure) {
            // Whatever the cause, some requests may be missing, and a later answer would seem to confirm them.
            listener.lost(to, Exchange.causeOf(failure));
        } finally {
            lock.lock();
            writing = false;
        }
        written = Math.max(written, through);
        wanted |= outbox.patienceNanos() == RequestOutbox.AT_ONCE;
        waiters.wakeThreadWaiters();
    }
}
