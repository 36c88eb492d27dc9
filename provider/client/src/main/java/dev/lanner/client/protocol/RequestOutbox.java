package dev.lanner.client.protocol;

import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The requests that are still to be written, and how long they may wait. While there is no link it drops them. */
public final class RequestOutbox {
    public static final long AT_ONCE = 0;
    public static final long SOON = TimeUnit.MILLISECONDS.toNanos(1);
    public static final long AT_LEISURE = TimeUnit.MILLISECONDS.toNanos(50);

    private static final int GATHERED_BYTES_MAX = 48 * 1024;
    private static final int REQUEST_BYTES_ESTIMATE = 32;

    private List<Request> requests = new ArrayList<>();
    private long bytes;
    private long patienceNanos = Long.MAX_VALUE;
    private long added;
    private long lastNumber;
    private boolean open;

    public boolean isEmpty() {
        return requests.isEmpty();
    }

    /** How long the most pressing request may wait for others to join it. */
    public long patienceNanos() {
        return patienceNanos;
    }

    /** How many requests there have ever been. */
    public long added() {
        return added;
    }

    public List<Request> drain() {
        List<Request> drained = requests;
        requests = new ArrayList<>();
        bytes = 0;
        patienceNanos = Long.MAX_VALUE;
        return drained;
    }

    void add(Request request, int payloadBytes, long patience) {
        if (open) {
            requests.add(request);
            added++;
            bytes += payloadBytes + REQUEST_BYTES_ESTIMATE;
            patienceNanos = bytes >= GATHERED_BYTES_MAX ? AT_ONCE : Math.min(patienceNanos, patience);
        }
    }

    /** One counter serves all sessions, so a number is fresh even for a session that the client has forgotten. */
    long command(int session, boolean confirm, Operation operation, int payloadBytes, long patience) {
        add(new Request.Command(session, ++lastNumber, confirm, operation), payloadBytes, patience);
        return lastNumber;
    }

    void open() {
        open = true;
    }

    void close() {
        open = false;
        drain();
    }
}
