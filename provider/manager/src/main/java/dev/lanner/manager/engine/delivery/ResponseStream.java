package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.Response;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Responses to one link that keep their order. A wait in one stream holds up no other. */
public final class ResponseStream {
    private final Outbox outbox;
    private final Outlet outlet;
    private final Deque<Waiting> waiting = new ArrayDeque<>(2);

    /** Only for a session's replies, to each of which its client may react with another request. */
    private final BusySessions.@Nullable Habit habit;

    private record Waiting(long position, Response response) {}

    ResponseStream(Outbox outbox, Outlet outlet, BusySessions.@Nullable Habit habit) {
        this.outbox = outbox;
        this.outlet = outlet;
        this.habit = habit;
    }

    /** It leaves once that journal position is durable, and those before it in this stream have left. */
    public void send(Response response, long dependsOn) {
        long position = outbox.recorder.proofOf(dependsOn);
        outlet.count(response);
        if (waiting.isEmpty()) {
            if (outbox.isDurable(position)) {
                outlet.makeReady(response);
                return;
            }
            outbox.releaseAfterFlush(this);
            if (habit != null) {
                habit.beginsToWait();
            }
        }
        waiting.add(new Waiting(position, response));
        outbox.recorder.await(position);
    }

    /** Returns whether nothing is left waiting. */
    boolean release() {
        while (!waiting.isEmpty() && outbox.isDurable(waiting.getFirst().position())) {
            outlet.makeReady(waiting.removeFirst().response());
        }
        if (waiting.isEmpty() && habit != null) {
            habit.answered();
        }
        return waiting.isEmpty();
    }
}
