package dev.lanner.client.link;

import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Decides who reads one socket. A waiting thread reads for itself, which saves a hand-off, but only for a few
 * milliseconds of silence, because nothing can wake it from a read. This class's own thread reads the rest of the time,
 * and drops a link that is silent or stuck.
 */
final class SocketReader {
    private static final int SLICE_MILLIS = 5;
    private static final int BACKGROUND_SLICE_MILLIS = 500;
    private static final long TAKE_OVER_NANOS = TimeUnit.MILLISECONDS.toNanos(4);
    private static final long STALE_NANOS = TimeUnit.MICROSECONDS.toNanos(200);
    private static final long SILENCE_NANOS_MAX = TimeUnit.MILLISECONDS.toNanos(Frame.SILENCE_MILLIS_MAX);

    private final Exchange exchange;
    private final ReentrantLock lock;
    private final Waiters waiters;
    private final SocketTransport socket;
    private final Daemon background = new Daemon("reader", this::readInBackground);
    private final List<Response> responses = new ArrayList<>();
    private boolean reading;
    private boolean wanted;
    private boolean delegated;
    private boolean stopped;
    private long leftNanos = System.nanoTime();

    SocketReader(Exchange exchange, ReentrantLock lock, Waiters waiters, SocketTransport socket) {
        this.exchange = exchange;
        this.lock = lock;
        this.waiters = waiters;
        this.socket = socket;
    }

    void start() {
        background.start();
    }

    void stop() {
        stopped = true;
        background.wake();
    }

    /** Whether the calling thread may read now. If not, the background reader steps aside after its present read. */
    boolean claim() {
        if (Daemons.isCurrentThreadVirtual()) {
            return false;
        }
        wanted |= reading;
        return !reading;
    }

    /** Reads after a successful {@link #claim}. False if the socket stayed silent. */
    boolean readFor(long nanos) {
        boolean heard = read((int) Math.min(Crowd.stretched(SLICE_MILLIS), TimeUnit.NANOSECONDS.toMillis(nanos) + 1));
        leave(System.nanoTime());
        return heard;
    }

    /** Reads what has arrived, if nobody has looked for a while. */
    void catchUp(long nowNanos) {
        if (nowNanos - leftNanos > STALE_NANOS && claim()) {
            read(0);
            leave(nowNanos);
            passOn();
        }
    }

    /** The caller is about to park, so somebody else has to read. */
    void delegate() {
        if (!reading) {
            delegated = true;
            background.wake();
        }
    }

    /** The caller waits no longer, so one of those who do has to read. */
    void passOn() {
        if (!reading) {
            waiters.wakeReader();
        }
    }

    /** An application's thread is likely to read next, so the background reader stands by. */
    private void leave(long nowNanos) {
        leftNanos = nowNanos;
        delegated = false;
    }

    private boolean read(int waitMillis) {
        reading = true;
        boolean heard = true;
        lock.unlock();
        try {
            heard = socket.read(responses, waitMillis);
        } catch (IOException | RuntimeException | Error failure) { // After any of them, frames may be missing.
            exchange.lost(socket, Exchange.causeOf(failure));
        } finally {
            lock.lock();
            reading = false;
        }
        exchange.dispatch(socket, responses);
        responses.clear();
        return heard;
    }

    private void readInBackground() {
        String fault = null;
        lock.lock();
        try {
            while (!stopped && fault == null) {
                takeTurn();
                fault = findFault();
            }
        } finally {
            lock.unlock();
            exchange.lost(socket, fault == null ? "its reader stopped" : fault);
        }
    }

    private void takeTurn() {
        long takeOverNanos = Crowd.stretched(TAKE_OVER_NANOS);
        if (reading || (!delegated && System.nanoTime() - leftNanos < takeOverNanos)) {
            lock.unlock();
            Crowd.count(1);
            LockSupport.parkNanos(this, takeOverNanos);
            Crowd.count(-1);
            lock.lock();
            return;
        }
        wanted = false;
        read(BACKGROUND_SLICE_MILLIS);
        if (wanted || waiters.hasWokenReader()) {
            leave(System.nanoTime());
            passOn();
        }
    }

    private @Nullable String findFault() {
        if (socket.blockedNanos() > exchange.timeout().toNanos()) {
            return "the queue manager accepted no bytes for "
                    + exchange.timeout().toMillis() + " ms";
        }
        if (socket.silentNanos() > SILENCE_NANOS_MAX) {
            return "the queue manager was silent for " + Frame.SILENCE_MILLIS_MAX + " ms";
        }
        return null;
    }
}
