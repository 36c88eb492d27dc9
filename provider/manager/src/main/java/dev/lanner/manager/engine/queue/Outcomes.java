package dev.lanner.manager.engine.queue;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.TraceReport;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * What follows when a message arrives or leaves: receipts, journal copies, dead letters and moves. All of it goes into
 * the record of the event itself. Showing a message to consumers can close that record, so each step ends with
 * {@link #publish}.
 */
public final class Outcomes {
    /** How long an expired message is kept if its sender did not ask for a dead letter. */
    private static final long UNASKED_DEAD_LETTER_MILLIS = Duration.ofDays(1).toMillis();

    private final Queues queues;
    private final World world;
    private final Deque<Placed> unpublished = new ArrayDeque<>();

    private record Placed(Queue queue, Message message) {}

    Outcomes(Queues queues, World world) {
        this.queues = queues;
        this.world = world;
    }

    /** A send takes effect. */
    public void sent(Queue queue, Message message) {
        place(queue, message);
        if (message.hasWishes() && message.transit == null) {
            report(message, Reason.REACHED_QUEUE);
            if (message.wishes.journal() && !message.has(Message.TRANSACTIONAL)) {
                place(queues.own(QueueName.MACHINE_JOURNAL), message.copy());
            }
        }
    }

    /** A receive takes effect. */
    public void received(Queue queue, Message message) {
        Verdict verdict = message.verdict;
        boolean purged = !queue.owns(message);
        queue.remove(message);
        received(queue.isDeleted() ? null : queue, purged, message, verdict);
    }

    /** Tells a traced message's sender where it has got to. The origin is empty for this queue manager. */
    public void trace(byte[] head, String origin, int hops, String event) {
        if (origin.isEmpty() || queues.directory().knows(origin)) {
            byte[] report =
                    TraceReport.of(head, hops, event, nextId(), world.time().wall());
            Message message =
                    Message.of(new Message.Sent(report, report.length, 0, false, Wishes.NONE, Stamp.NONE), world);
            message.reason = Reason.REPORT;
            place(
                    queues.own(
                            origin.isEmpty()
                                    ? QueueName.TRACE_REPORTS
                                    : QueueName.outgoing(origin, QueueName.TRACE_REPORTS)),
                    message);
        }
    }

    /** Shows consumers what has been placed since the last call. */
    public void publish() {
        publishAfter(0);
    }

    /** The same, but even express messages wait until this position is durable. */
    public void publishAfter(long position) {
        for (Placed placed = unpublished.poll(); placed != null; placed = unpublished.poll()) {
            placed.message().dependOn(position);
            placed.queue().offer(placed.message());
        }
    }

    /** The message has left its queue, which is null if it has been deleted. */
    void received(@Nullable Queue queue, boolean purged, Message message, Verdict verdict) {
        if (queue != null) {
            queue.flow().count(0, 1);
        }
        switch (verdict.kind()) {
            case CONSUME -> consumed(queue, message);
            case REJECT -> undeliverable(message, Reason.REJECTED);
            case DISCARD -> swept(message, Reason.QUEUE_PURGED);
            case PASS_ON -> {}
            case MOVE -> {
                if (queue == null || purged) {
                    swept(message, queue == null ? Reason.QUEUE_DELETED : Reason.QUEUE_PURGED);
                } else {
                    Reason reason = queue.name().isPoison() ? Reason.NONE : message.reason;
                    move(queues.inFamilyOf(queue, verdict.suffix()), message, reason);
                }
            }
        }
    }

    /** Within a queue and its subqueues. It is no outcome, so nobody is told. */
    void move(Queue target, Message message, Reason reason) {
        message.moves = (int) Math.min(Integer.MAX_VALUE, message.moves + 1L);
        long deliveryTime = message.attempts == 0 ? message.dueAt : 0; // The sender's delay stays, a retry's goes.
        message.startAfresh(reason);
        message.dueAt = deliveryTime;
        place(target, message);
    }

    /** The message has left its outgoing queue, with the peer's answer. */
    void forwarded(Queue queue, Message message, Reason refusal) {
        queue.flow().count(0, 1);
        QueueName there = Directory.atDestination(queue.name());
        if (refusal == Reason.NONE) {
            if (message.wishes.journal()) {
                place(queues.own(QueueName.MACHINE_JOURNAL), message.copy());
            }
        } else if (there.isSystem() && message.reason.isNegative()) {
            message.origin = ""; // A dead letter that cannot go home stays here.
            deadLetter(message, message.reason, message.expiresAt);
        } else if (refusal == Reason.REACH_TIMEOUT) {
            expired(message);
        } else {
            undeliverable(message, refusal);
        }
    }

    void expired(Message message) {
        Reason reason = message.transit == null ? Reason.EXPIRED : Reason.REACH_TIMEOUT;
        report(message, reason);
        if (message.wantsDeadLetter()) {
            boolean forGood = message.askedForDeadLetter();
            deadLetter(message, reason, forGood ? Time.NEVER : world.time().after(UNASKED_DEAD_LETTER_MILLIS));
        }
    }

    /** The receiver refused it, or its queue was deleted after the promise to store it. */
    void undeliverable(Message message, Reason reason) {
        report(message, reason);
        if (message.wantsDeadLetter()) {
            deadLetter(message, reason, Time.NEVER);
        }
    }

    /**
     * A purge or a delete has removed it.
     *
     * @param cause {@link Reason#NONE} if it goes without a trace
     */
    void swept(Message message, Reason cause) {
        if (cause != Reason.NONE) {
            Reason reason =
                    message.transit == null ? cause : message.suspect ? Reason.UNCONFIRMED : Reason.PURGED_ON_THE_WAY;
            report(message, reason);
            if (message.askedForDeadLetter()) {
                deadLetter(message, reason, Time.NEVER);
            }
        }
    }

    private void consumed(@Nullable Queue queue, Message message) {
        if (queue != null && queue.properties().journal()) {
            place(queues.journalOf(queue), message.copy());
        }
        if (message.hasWishes()) {
            report(message, Reason.RECEIVED);
            if (message.wishes.journal() && message.has(Message.TRANSACTIONAL)) {
                place(queues.own(QueueName.MACHINE_JOURNAL), message.copy());
            }
        }
    }

    /** Nobody is left to tell once the administration queue has been deleted. */
    private void report(Message message, Reason outcome) {
        Wishes wishes = message.wishes;
        if (wishes.wantsReceipt(outcome)) {
            Queue adminQueue = wishes.adminElsewhere().isEmpty()
                    ? queues.withId(wishes.adminQueue())
                    : queues.own(QueueName.parse(wishes.adminElsewhere()));
            if (adminQueue != null) {
                place(adminQueue, message.receipt(nextId(), outcome, world));
            }
        }
    }

    private MessageId nextId() {
        return new MessageId(world.identity().id(), world.counters().nextMessageId());
    }

    /** The dead letter of a message from another queue manager goes back there. */
    private void deadLetter(Message message, Reason reason, long keepUntil) {
        Queue target = queues.withId(message.wishes.deadLetterQueue());
        if (target == null) {
            QueueName name =
                    message.has(Message.TRANSACTIONAL) ? QueueName.TRANSACTIONAL_DEAD_LETTER : QueueName.DEAD_LETTER;
            boolean goesBack = !message.origin.isEmpty() && queues.directory().knows(message.origin);
            target = queues.own(goesBack ? QueueName.outgoing(message.origin, name) : name);
        }
        message.origin = "";
        message.transit = null;
        message.askForNothing();
        message.expiresAt = keepUntil;
        message.startAfresh(reason);
        place(target, message);
    }

    private void place(Queue queue, Message message) {
        if (message.transit == null && queue.name().isOutgoing()) {
            Journeys.depart(message, Use.SEND, 0, Time.NEVER, false);
        }
        queue.admit(message);
        queue.flow().count(1, 0);
        unpublished.add(new Placed(queue, message));
    }
}
