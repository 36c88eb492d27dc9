package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Looks at a queue's messages without taking them. Needs the lock. */
record Peeks(Caller caller, QueueName queue, String selector, boolean bodies) {
    /** A long wait is a row of these, so that one that is given up does not linger in the queue manager. */
    private static final long SLICE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** One page, with only the first part of a long message. It is empty at the end. */
    List<QueuedMessage> page(MessageOperation.Way way, long from) {
        return messagesOf(caller.complete(Call.Kind.QUESTION, browse(way, from, 0), caller.deadline()));
    }

    /** Null if there is no such message within the wait. It throws for a damaged one, which a {@link Browser} skips. */
    @Nullable
    WholeMessage look(MessageOperation.Way way, long from, long waitNanos) {
        long until = System.nanoTime() + waitNanos;
        while (true) {
            boolean last = System.nanoTime() - until >= 0;
            List<QueuedMessage> found = last ? page(way, from) : awaitPage(way, from, until);
            WholeMessage whole = found.isEmpty() ? null : Parts.fetchPeeked(caller, found.get(0));
            if (whole != null || (last && found.isEmpty())) {
                return whole;
            }
        }
    }

    /** Empty means to ask again. That is also the way to the next link, so that only the time that is left is waited. */
    private List<QueuedMessage> awaitPage(MessageOperation.Way way, long from, long until) {
        ConnectionState connection = caller.connection;
        if (!awaitUnlessClosed(connection::isUp, until)) {
            return List.of();
        }
        long link = connection.links();
        long nanos = Math.max(0, Math.min(SLICE_NANOS, until - System.nanoTime()));
        int millis = (int) TimeUnit.NANOSECONDS.toMillis(nanos) + 1;
        Call call = caller.session.submit(Call.Kind.ON_THIS_LINK, browse(way, from, millis));
        awaitUnlessClosed(call::isSettled, System.nanoTime() + nanos);
        try {
            return messagesOf(caller.await(call, caller.deadline()));
        } catch (LannerException failure) {

            if (connection.isOnLink(link)) {
                throw failure;
            }
            return List.of();
        }
    }

    private boolean awaitUnlessClosed(BooleanSupplier ready, long deadline) {
        caller.exchange.awaitArrival(
                () -> ready.getAsBoolean() || caller.isClosed() || caller.connection.refusedLogin() != null, deadline);
        caller.checkOpen();
        if (!ready.getAsBoolean() && Thread.currentThread().isInterrupted()) {
            throw new LannerException(
                    ErrorCode.INTERRUPTED, "The thread was interrupted while it waited for a message.");
        }
        return ready.getAsBoolean();
    }

    private Operation browse(MessageOperation.Way way, long from, int waitMillis) {
        return new MessageOperation.Browse(queue.toString(), selector, from, way, waitMillis, bodies);
    }

    private static List<QueuedMessage> messagesOf(Call call) {
        return call.answer(Response.Page.class).messages();
    }
}
