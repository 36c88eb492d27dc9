package dev.lanner.client;

import dev.lanner.client.link.Exchange;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.client.protocol.OutgoingMessage;
import dev.lanner.client.protocol.RequestOutbox;
import dev.lanner.client.protocol.SessionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.Requests;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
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

    /** Names the sender of later messages to topics, so that a subscription can leave them out. */
    public void publishAs(String publisher) {
        session.publishAs(publisher);
    }

    /** Throws unless the queue takes sends. It asks the queue manager only once for each link. */
    public void check(QueueName queue) {
        check(queue, Use.SEND);
    }

    void check(QueueName queue, Use use) {
        exchange.run(() -> open(queue, use, caller.deadline()));
    }

    /**
     * Read this before any work on a send. A pool or a timeout may end the transaction of a session that is in use, and a
     * send that was under way must then fail, or it would commit by itself or with the session's next user.
     */
    public long transactionMark() {
        return session.enlistment().mark();
    }

    /**
     * A persistent message is on disk when this returns. A transacted or express one is only on its way, and a refusal
     * of it comes from the commit, or from a later send or the close.
     */
    public void send(QueueName queue, EncodedMessage encoded, long mark) {
        send(queue, encoded, Use.SEND, 0, mark);
    }

    /** In a transaction or a branch, the use is that of the transaction. */
    public void send(QueueName queue, EncodedMessage encoded, Use use) {
        send(queue, encoded, use, 0, transactionMark());
    }

    /** Sends a message on, of whose lifetime and delay this much has passed already. */
    public void sendAged(QueueName queue, EncodedMessage encoded, long ageMillis) {
        send(queue, encoded, Use.SEND, ageMillis, transactionMark());
    }

    private void send(QueueName queue, EncodedMessage encoded, Use use, long ageMillis, long mark) {
        var message = new OutgoingMessage(encoded, ageMillis);
        long started = System.nanoTime();
        exchange.run(() -> {
            long deadline = caller.deadlineFrom(started);
            openNamedBy(encoded.requests(), deadline);
            boolean hearsAtOnce = message.persistent() && !isTransacted(); // So it need not open the queue first.
            if (hearsAtOnce || (openToSend(queue, use, deadline) && !isTransacted())) {
                long now = prepare(message, started, mark);
                caller.await(
                        session.send(queue, use, message, /* quiet= */ false, /* pressing= */ true, started, now),
                        deadline);
            } else {
                start(queue, use, message, /* quiet= */ true, started, mark);
            }
        });
    }

    /** Like {@link #send}, but waits only for a link and for room. */
    public Pending sendAsync(QueueName queue, EncodedMessage encoded, long mark) {
        var message = new OutgoingMessage(encoded, 0);
        long started = System.nanoTime();
        return exchange.get(() -> {
            long deadline = caller.deadlineFrom(started);
            openNamedBy(encoded.requests(), deadline);
            openToSend(queue, Use.SEND, deadline);
            boolean transacted = isTransacted();
            Call call = start(queue, Use.SEND, message, /* quiet= */ false, started, mark);
            return transacted ? () -> {} : () -> exchange.run(() -> caller.await(call, deadline));
        });
    }

    private Call start(QueueName queue, Use use, OutgoingMessage message, boolean quiet, long started, long mark) {
        long now = prepare(message, started, mark);
        quickSends = started - lastSendNanos < BURST_GAP_NANOS ? Math.min(BURST_SENDS, quickSends + 1) : 0;
        boolean pressing = !isTransacted() && quickSends < BURST_SENDS;
        Call call = session.send(queue, use, message, quiet, pressing, started, now);
        lastSendNanos = now;
        if (connection.outbox().patienceNanos() == RequestOutbox.AT_ONCE) {
            exchange.write();
            lastSendNanos = System.nanoTime(); // The time of the write is no pause by the application.
        }
        return call;
    }

    private boolean openToSend(QueueName queue, Use use, long deadline) {
        session.enlistment().checkMayWork();
        return open(queue, session.useOfSend(use), deadline);
    }

    /** Returns whether each send should wait for its answer. */
    private boolean open(QueueName queue, Use use, long deadline) {
        long uses = connection.knownQueues().uses(queue);
        if ((uses & use.bit()) == 0) {
            uses = caller.complete(Call.Kind.QUESTION, new SessionOperation.Open(queue.toString(), use), deadline)
                    .value();
            connection.knownQueues().opened(queue, uses);
        }
        return (uses & Use.SENDS_WAIT) != 0;
    }

    /** So that a send that does not wait still fails at once if it names a queue that is not there. */
    private void openNamedBy(Requests requests, long deadline) {
        if (requests.adminQueue() != null) {
            open(requests.adminQueue(), Use.SEND, deadline);
        }
        if (requests.deadLetterQueue() != null) {
            open(requests.deadLetterQueue(), Use.SEND, deadline);
        }
    }

    /** Waits for a link and for room, checks the message, and gives the time afterwards. */
    private long prepare(OutgoingMessage message, long started, long mark) {
        session.enlistment().checkMayWork();
        boolean waits = !canSend();
        if (waits) {
            session.sync();
            caller.awaitUntil(this::canSend, caller.deadlineFrom(started));
            session.enlistment().checkMayWork();
        }
        caller.checkOpen();
        if (mark != transactionMark()) {
            throw new LannerException(
                    ErrorCode.ROLLED_BACK,
                    "Another thread rolled back, ended or began a transaction during this send, so the message was not sent.");
        }
        LannerException earlier = session.takeLateRefusal();
        if (earlier != null) {
            throw new LannerException(earlier.code(), "This message was not sent. " + earlier.getMessage());
        }
        if (message.encoded().bodyBytes() > connection.messageBytesMax()) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The body has %d bytes, but the queue manager takes at most %d, so it was not sent. Split it."
                            .formatted(message.encoded().bodyBytes(), connection.messageBytesMax()));
        }
        return waits || message.timed() ? System.nanoTime() : started; // Opening a queue may have taken time too.
    }

    private boolean isTransacted() {
        return session.mode() == AcknowledgeMode.TRANSACTED;
    }

    private boolean canSend() {
        return connection.isUp() && session.hasRoomToSend();
    }
}
