package dev.lanner.manager.engine.delivery;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The bytes that all links have yet to send, and the line of outlets that wait for room. */
final class Congestion {
    private final Set<Outlet> line = new LinkedHashSet<>();
    private final AtomicLong unsentBytes = new AtomicLong();
    private final long unsentBytesMax;
    private volatile boolean roomFreed;

    Congestion(long unsentBytesMax) {
        this.unsentBytesMax = unsentBytesMax;
    }

    Backlog newBacklog() {
        return new Backlog(unsentBytes, unsentBytesMax, () -> roomFreed = true);
    }

    void join(Outlet outlet) {
        line.add(outlet);
    }

    void leave(Outlet outlet) {
        line.remove(outlet);
    }

    /** Wakes those who wait for a link that has room again. Each is served before the next, so that links take turns. */
    void resume(Runnable serve) {
        while (roomFreed) {
            roomFreed = false;
            for (Outlet outlet : List.copyOf(line)) {
                if (outlet.backlog().hasRoom()) {
                    outlet.wake(serve);
                }
            }
        }
    }
}
