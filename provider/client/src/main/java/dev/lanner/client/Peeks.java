package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Looks at one message without taking it. If that one is damaged it throws, whereas a {@link Browser} goes on. */
record Peeks(Caller caller, QueueName queue, String selector, boolean bodies) {
    /** A long wait is a row of these, so that one that is given up does not linger in the queue manager. */
    private static final long SLICE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Needs the lock. Null if there is no such message within the wait. */
    @Nullable
    WholeMessage look(MessageOperation.Way way, long from, long waitNanos) {
        long until = System.nanoTime() + waitNanos;
        while (true) {
            caller.awaitUntil(caller.connection::isUp, caller.deadline());
            long slice = Math.max(0, Math.min(SLICE_NANOS, until - System.nanoTime()));
            List<QueuedMessage> found = ask(way, from, slice);
            if (!found.isEmpty()) {
                WholeMessage whole = Parts.fetchPeeked(caller, found.get(0));
                if (whole != null) {
                    return whole;
                }
            } else if (System.nanoTime() - until >= 0) {
                return null;
            }
        }
    }

    private List<QueuedMessage> ask(MessageOperation.Way way, long from, long waitNanos) {
        int waitMillis = waitNanos == 0 ? 0 : (int) TimeUnit.NANOSECONDS.toMillis(waitNanos) + 1;
        var browse = new MessageOperation.Browse(queue.toString(), selector, from, way, waitMillis, bodies);
        Call call = caller.session.submit(Call.Kind.QUESTION, browse);
        if (waitNanos > 0
                && !caller.exchange.awaitArrival(call::isSettled, System.nanoTime() + waitNanos)
                && Thread.currentThread().isInterrupted()) {
            call.failUnanswered("The thread was interrupted");
            throw new LannerException(
                    ErrorCode.INTERRUPTED, "The thread was interrupted while it waited for a message.");
        }
        LannerException failure = caller.settle(call, caller.deadline());
        caller.checkOpen(); // A close ends the wait, and is the better explanation.
        if (failure != null) {
            throw Caller.rethrown(failure);
        }
        return call.answer(Response.Page.class).messages();
    }
}
