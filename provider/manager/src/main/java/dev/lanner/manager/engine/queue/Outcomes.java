package dev.lanner.manager.engine.queue;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Reason;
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
        if (message.hasWishes()) {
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
        switch (verdict.kind()) {
            case CONSUME -> consumed(queue, message);
            case REJECT -> undeliverable(message, Reason.REJECTED);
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
        message.startAfresh(reason);
        place(target, message);
    }

    void expired(Message message) {
        report(message, Reason.EXPIRED);
        if (message.wantsDeadLetter()) {
            boolean forGood = message.askedForDeadLetter();
            deadLetter(
                    message, Reason.EXPIRED, forGood ? Time.NEVER : world.time().after(UNASKED_DEAD_LETTER_MILLIS));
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
     * @param reason {@link Reason#NONE} if it goes without a trace
     */
    void swept(Message message, Reason reason) {
        if (reason != Reason.NONE) {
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
        Queue adminQueue = message.wishes.wantsReceipt(outcome) ? queues.withId(message.wishes.adminQueue()) : null;
        if (adminQueue != null) {
            var id = new MessageId(queues.identity(), world.counters().nextMessageId());
            place(adminQueue, message.receipt(id, outcome, world));
        }
    }

    private void deadLetter(Message message, Reason reason, long keepUntil) {
        Queue target = queues.withId(message.wishes.deadLetterQueue());
        if (target == null) {
            boolean transactional = message.has(Message.TRANSACTIONAL);
            target = queues.own(transactional ? QueueName.TRANSACTIONAL_DEAD_LETTER : QueueName.DEAD_LETTER);
        }
        message.askForNothing();
        message.expiresAt = keepUntil;
        message.startAfresh(reason);
        place(target, message);
    }

    private void place(Queue queue, Message message) {
        queue.admit(message);
        unpublished.add(new Placed(queue, message));
    }
}
