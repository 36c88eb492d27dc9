package dev.lanner.client;

import dev.lanner.client.link.Exchange;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.client.protocol.Outbox;
import dev.lanner.client.protocol.OutgoingMessage;
import dev.lanner.client.protocol.SessionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Operation;
import java.util.concurrent.TimeUnit;

/** A session's sends. They stay in order, whether or not they wait. */
public final class Sender {
    /** Shorter than a round trip, so that a sender who waits for replies, on any connection, is never in a burst. */
    private static final long BURST_GAP_NANOS = TimeUnit.MICROSECONDS.toNanos(12);

    /** Sends are gathered after this many in a row have each followed the last within the gap. */
    private static final int BURST_SENDS = 32;

    private final Caller caller;
    private final Exchange exchange;
    private final ConnectionState connection;
    private final SessionState session;

    private long lastSendNanos = System.nanoTime() - BURST_GAP_NANOS;
    private int quickSends;

    /** A send that is under way. */
    public interface Pending {
        /** Returns once the message is as safe as after {@link #send}, or throws. */
        void await();
    }

    Sender(Caller caller) {
        this.caller = caller;
        this.exchange = caller.exchange;
        this.connection = caller.connection;
        this.session = caller.session;
    }

    /** Throws unless the queue takes sends. It asks the queue manager only once for each link. */
    public void check(QueueName queue) {
        exchange.run(() -> open(queue, caller.deadline()));
    }

    /**
     * A persistent message is on disk when this returns. A transacted or express one is only on its way, and a refusal
     * of it comes from the commit, or from a later send or the close.
     */
    public void send(QueueName queue, byte[] encoded) {
        OutgoingMessage message = OutgoingMessage.of(encoded);

        long started = System.nanoTime();
        exchange.run(() -> {
            if (message.persistent() && !isTransacted()) {
                long now = prepare(message, started, started);
                caller.await(session.send(queue, message, false, true, started, now), caller.deadlineFrom(started));
            } else {
                start(queue, message, true, started);
            }
        });
    }

    /** Like {@link #send}, but waits only for a link and for room. */
    public Pending sendAsync(QueueName queue, byte[] encoded) {
        OutgoingMessage message = OutgoingMessage.of(encoded);
        long started = System.nanoTime();
        return exchange.get(() -> {
            Call call = start(queue, message, false, started);
            return isTransacted()
                    ? () -> {}
                    : () -> exchange.run(() -> caller.await(call, caller.deadlineFrom(started)));
        });
    }

    private Call start(QueueName queue, OutgoingMessage message, boolean quiet, long started) {
        long now = prepare(message, started, open(queue, caller.deadlineFrom(started)) ? System.nanoTime() : started);
        quickSends = started - lastSendNanos < BURST_GAP_NANOS ? Math.min(BURST_SENDS, quickSends + 1) : 0;
        boolean pressing = !isTransacted() && quickSends < BURST_SENDS;
        Call call = session.send(queue, message, quiet, pressing, started, now);
        lastSendNanos = now;
        if (connection.outbox().patienceNanos() == Outbox.AT_ONCE) {
            exchange.write();
            lastSendNanos = System.nanoTime(); // The time of the write is no pause by the application.
        }
        return call;
    }

    /** True if it had to ask. */
    private boolean open(QueueName queue, long deadline) {
        if (connection.knownQueues().isSendable(queue)) {
            return false;
        }
        caller.complete(Call.Kind.QUESTION, new Operation.Open(queue.toString()), deadline);
        connection.knownQueues().addSendable(queue);
        return true;
    }

    /** Waits for a link and for room, checks the message, and gives the time afterwards. */
    private long prepare(OutgoingMessage message, long started, long now) {
        session.enlistment().checkMayWork();
        boolean waits = !canSend();
        if (waits) {
            session.sync();
            caller.awaitUntil(this::canSend, caller.deadlineFrom(started));
            session.enlistment().checkMayWork();
        }
        caller.checkOpen();
        LannerException earlier = session.takeLateRefusal();
        if (earlier != null) {
            throw new LannerException(earlier.code(), "This message was not sent. " + earlier.getMessage());
        }
        if (message.bodyBytes() > connection.messageBytesMax()) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The body has %d bytes, but the queue manager takes at most %d, so it was not sent. Split it."
                            .formatted(message.bodyBytes(), connection.messageBytesMax()));
        }
        return waits ? System.nanoTime() : now;
    }

    private boolean isTransacted() {
        return session.mode() == AcknowledgeMode.TRANSACTED;
    }

    private boolean canSend() {
        return connection.isUp() && session.hasRoomToSend();
    }
}
