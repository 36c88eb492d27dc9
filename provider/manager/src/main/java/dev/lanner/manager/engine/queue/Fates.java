package dev.lanner.manager.engine.queue;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Reason;
import dev.lanner.manager.engine.base.World;
import java.util.List;

/** Decides what becomes of a message outside a commit: the rules for retry, poison and expiry. */
public final class Fates {
    private final Queues queues;
    private final Outcomes outcomes;
    private final World world;

    Fates(Queues queues, Outcomes outcomes, World world) {
        this.queues = queues;
        this.outcomes = outcomes;
        this.world = world;
    }

    /** A message that was acknowledged outside a transaction. */
    public void acknowledged(Queue queue, Message message) {
        outcomes.received(queue, message);
        endStep();
    }

    /** A held message that the application never saw. */
    public void returned(Queue queue, Message message) {
        if (!leftMeanwhile(queue, message)) {
            queue.release(message);
        }
        endStep();
    }

    /** A held message that the application saw and did not confirm. */
    public void failed(Queue queue, Message message) {
        if (!leftMeanwhile(queue, message)) {
            QueueSettings settings = queue.settings();
            message.attempts = (int) Math.min(Integer.MAX_VALUE, message.attempts + 1L);
            if (hasNoAttemptsLeft(queue, message)) {
                poison(queue, message, Reason.TOO_MANY_ATTEMPTS);
            } else {
                long delay = retryDelayMillis(settings, message.attempts);
                message.dueAt = delay == 0 ? 0 : world.time().after(delay);
                queue.update(message, delay > 0 && !settings.ordered() && message.group == 0);
            }
        }
        endStep();
    }

    /** A held message whose consumer is gone without a word. */
    public void orphaned(Queue queue, Message message) {
        if (!leftMeanwhile(queue, message)) {
            message.suspect = true;
            queue.update(message, false);
        }
        endStep();
    }

    /** A message of an outgoing queue that may or may not have reached the peer. */
    public void unanswered(Queue queue, Message message) {
        message.suspect = true;
        orphaned(queue, message);
    }

    /**
     * The peer has stored these messages of an outgoing queue, or has refused them for this reason. A refused transaction
     * leaves in one record, or after a crash its remainder could be taken for the whole.
     */
    public void answered(Queue queue, List<Message> messages, Reason refusal) {
        long transaction = 0;
        for (Message message : messages) {
            if (refusal == Reason.NONE || message.transaction == 0 || message.transaction != transaction) {
                endStep();
            }
            transaction = message.transaction;
            queue.remove(message);
            outcomes.forwarded(queue, message, refusal);
        }
        endStep();
    }

    public void poison(Queue queue, Message message, Reason reason) {
        if (!leftMeanwhile(queue, message)) {
            queue.remove(message);
            outcomes.move(queues.own(queue.name().poison()), message, reason);
        }
        endStep();
    }

    /** Moves a message that is about to be delivered if it is past delivering, and returns whether it has. */
    public boolean retire(Queue queue, Message message) {
        if (message.hasExpired(world.now())) {
            expire(queue, message);
        } else if (hasNoAttemptsLeft(queue, message)) {
            poison(queue, message, Reason.TOO_MANY_ATTEMPTS); // Its last attempt took this process down.
        } else {
            return false;
        }
        return true;
    }

    private static boolean hasNoAttemptsLeft(Queue queue, Message message) {
        return queue.settings().maxAttempts() > 0
                && message.attempts >= queue.settings().maxAttempts();
    }

    public void expire(Queue queue, Message message) {
        queue.remove(message);
        outcomes.expired(message);
        endStep();
    }

    /** A retry goes back to its old place. A first delivery counts as arriving now. */
    void endDelay(Queue queue, Message message) {
        if (message.attempts > 0) {
            queue.update(message, false);
        } else {
            queue.remove(message);
            queue.admit(message);
            queue.offer(message);
        }
    }

    private boolean leftMeanwhile(Queue queue, Message message) {
        if (!queue.owns(message)) {
            queue.remove(message);
            outcomes.swept(message, queue.sweepReason());
            return true;
        }
        if (message.hasExpired(world.now())) {
            expire(queue, message);
            return true;
        }
        return false;
    }

    private void endStep() {
        outcomes.publish();
        world.recorder().closeIfLarge();
    }

    private static long retryDelayMillis(QueueSettings settings, int attempts) {
        int doublings = attempts - settings.immediateRetries() - 1;
        if (doublings < 0) {
            return 0;
        }
        return (long) Math.min(Math.scalb((double) settings.retryDelayMillis(), Math.min(doublings, 64)), (double)
                settings.retryDelayMaxMillis());
    }
}
