package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Response;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The way out to one link. */
public final class Outlet {
    private final Outbox outbox;
    private final Link.Receiver receiver;
    private final List<Response> ready = new ArrayList<>();
    private final Backlog backlog;
    private final Set<Runnable> waitingForRoom = new LinkedHashSet<>();

    /** False within the process, where a response is its client's as soon as it is passed on. */
    private final boolean buffers;

    private boolean closed;

    Outlet(Outbox outbox, Link.Receiver receiver) {
        this.outbox = outbox;
        this.receiver = receiver;
        backlog = outbox.congestion.newBacklog();
        buffers = receiver instanceof Backlog.Transport;
    }

    public Backlog backlog() {
        return backlog;
    }

    public ResponseStream stream() {
        return new ResponseStream(outbox, this, null);
    }

    /** The stream of a session's replies. */
    public ResponseStream replies() {
        return new ResponseStream(outbox, this, outbox.busySessions.new Habit());
    }

    /** For a response that depends on nothing. */
    public void send(Response response) {
        count(response);
        makeReady(response);
    }

    void count(Response response) {
        if (buffers) {
            backlog.add(Backlog.weightOf(response));
        }
    }

    void makeReady(Response response) {
        if (ready.isEmpty()) {
            outbox.transmitSoon(this);
        }
        ready.add(response);
    }

    /** Whether the link can take a delivery or a large answer now. If not, the action runs once when it can. */
    public boolean hasRoomOrWakes(Runnable action) {
        if (!buffers || closed || backlog.hasRoom()) {
            return true;
        }
        backlog.setAwaited(true);
        if (backlog.hasRoom()) { // The transport took some before it could see that it is awaited.
            backlog.setAwaited(!waitingForRoom.isEmpty());
            return true;
        }
        waitingForRoom.add(action);
        outbox.congestion.join(this);
        return false;
    }

    /** Counts an answer that the store is still reading. A negative number takes it off again. */
    public void expect(int bytes) {
        if (buffers && bytes > 0) {
            backlog.add(bytes);
        } else if (buffers) {
            backlog.remove(-bytes);
        }
    }

    void wake(Runnable serve) {
        while (!waitingForRoom.isEmpty() && backlog.hasRoom()) {
            Runnable first = waitingForRoom.iterator().next();
            waitingForRoom.remove(first);
            first.run();
            serve.run();
        }
        outbox.congestion.leave(this);
        if (waitingForRoom.isEmpty()) {
            backlog.setAwaited(false);
        } else {
            outbox.congestion.join(this);
        }
    }

    public void close(String cause) {
        transmit();
        closed = true;
        waitingForRoom.clear();
        outbox.congestion.leave(this);
        receiver.closed(cause);
    }

    void transmit() {
        if (!closed && !ready.isEmpty()) {
            receiver.receive(ready);
        } else if (buffers) {
            ready.forEach(dropped -> backlog.remove(Backlog.weightOf(dropped)));
        }
        ready.clear();
    }
}
