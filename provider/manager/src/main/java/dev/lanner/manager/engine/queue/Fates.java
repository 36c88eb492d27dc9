package dev.lanner.manager.engine.queue;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Reason;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a message that is not simply received: the rules for retry, poison and dead letters. */
public final class Fates {
    /** How long an expired message is kept if its sender did not ask for a dead letter. */
    private static final long UNASKED_DEAD_LETTER_MILLIS = Duration.ofDays(1).toMillis();

    private final Queues queues;
    private final World world;

    Fates(Queues queues, World world) {
        this.queues = queues;
        this.world = world;
    }

    /** A held message that the application never saw. */
    public void returned(Queue queue, Message message) {
        if (!leftMeanwhile(queue, message)) {
            queue.release(message);
        }
        world.recorder().closeIfLarge();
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
                queue.update(message, delay > 0 && !settings.ordered());
            }
        }
        world.recorder().closeIfLarge();
    }

    /** A held message whose consumer is gone without a word. */
    public void orphaned(Queue queue, Message message) {
        if (!leftMeanwhile(queue, message)) {
            message.suspect = true;
            queue.update(message, false);
        }
        world.recorder().closeIfLarge();
    }

    public void poison(Queue queue, Message message, Reason reason) {
        if (!leftMeanwhile(queue, message)) {
            queue.remove(message);
            moveTo(queues.poisonOf(queue), message, reason);
        }
    }

    /** Moves a message that is about to be delivered if it is past delivering, and returns whether it has. */
    public boolean retire(Queue queue, Message message) {
        if (message.hasExpired(world.now())) {
            expire(queue, message);
        } else if (hasNoAttemptsLeft(queue, message)) {
            poison(queue, message, Reason.TOO_MANY_ATTEMPTS); // Its last attempt took this process down.
            world.recorder().closeIfLarge();
        } else {
            return false;
        }
        return true;
    }

    private static boolean hasNoAttemptsLeft(Queue queue, Message message) {
        return queue.settings().maxAttempts() > 0
                && message.attempts >= queue.settings().maxAttempts();
    }

    void expire(Queue queue, Message message) {
        queue.remove(message);
        if (message.wantsDeadLetter() && !queue.name().isSystem()) {
            boolean forGood = message.askedForDeadLetter();
            deadLetter(
                    message, Reason.EXPIRED, forGood ? Time.NEVER : world.time().after(UNASKED_DEAD_LETTER_MILLIS));
        }
        world.recorder().closeIfLarge();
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

    /**
     * A message that a purge or delete has removed.
     *
     * @param reason {@link Reason#NONE} if it goes without a trace
     */
    void swept(Message message, Reason reason) {
        if (reason != Reason.NONE && message.askedForDeadLetter()) {
            deadLetter(message, reason, Time.NEVER);
        }
    }

    /** Where a message goes whose queue was deleted after the promise to store it; null if nowhere. */
    @Nullable
    Queue undeliverable(Message message) {
        if (!message.wantsDeadLetter()) {
            return null;
        }
        message.expiresAt = Time.NEVER;
        startAfresh(message, Reason.QUEUE_DELETED);
        return queues.deadLetters();
    }

    private boolean leftMeanwhile(Queue queue, Message message) {
        if (!queue.owns(message)) {
            queue.remove(message);
            swept(message, queue.sweepReason());
            return true;
        }
        if (message.hasExpired(world.now())) {
            expire(queue, message);
            return true;
        }
        return false;
    }

    private void deadLetter(Message message, Reason reason, long keepUntil) {
        message.expiresAt = keepUntil;
        moveTo(queues.deadLetters(), message, reason);
    }

    private static void moveTo(Queue target, Message message, Reason reason) {
        startAfresh(message, reason);
        target.admit(message);
        target.offer(message);
    }

    private static void startAfresh(Message message, Reason reason) {
        message.reason = reason;
        message.attempts = 0;
        message.suspect = false;
        message.dueAt = 0;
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
