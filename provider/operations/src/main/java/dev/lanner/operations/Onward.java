package dev.lanner.operations;

import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Requests;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import org.jspecify.annotations.Nullable;

/**
 * A message that is sent once more, with its clocks where they stood.
 *
 * @param ageMillis how much of its lifetime and its delay has passed
 */
record Onward(EncodedMessage encoded, long ageMillis) {
    /** For a move. A message whose own lifetime has ended, such as a dead letter, gets a fresh one. */
    static Onward continuing(WholeMessage message) {
        QueuedMessage queued = message.queued();
        long lifeLeft = hasExpired(queued.reason().name()) ? 0 : queued.millisLeft();
        return of(EncodedMessage.of(message.bytes()), lifeLeft, delayLeft(queued), System.currentTimeMillis());
    }

    /** For a retry: a fresh lifetime, and no delay. */
    static Onward afresh(WholeMessage message) {
        return of(EncodedMessage.of(message.bytes()), 0, 0, System.currentTimeMillis());
    }

    /**
     * @param lifeLeft 0 for a fresh lifetime
     * @param timestamp the time of sending that a fresh lifetime counts from, as {@code JMSExpiration} does
     */
    static Onward of(EncodedMessage encoded, long lifeLeft, long delayLeft, long timestamp) {
        MessageView view = encoded.headers();
        if (view.timeToLiveMillis() == 0) {
            return new Onward(encoded, Math.max(0, view.deliveryDelayMillis() - delayLeft));
        } else if (lifeLeft > 0) {
            return new Onward(encoded, Math.max(0, view.timeToLiveMillis() - lifeLeft));
        }
        return new Onward(
                new EncodedMessage(view.resent(timestamp, delayLeft), encoded.laterParts(), encoded.requests()), 0);
    }

    /** The time left of such a dead letter is how long it is kept, which says nothing about the message. */
    static boolean hasExpired(@Nullable String reason) {
        return Reason.EXPIRED.name().equals(reason)
                || Reason.REACH_TIMEOUT.name().equals(reason);
    }

    /** Of the delay that its sender asked for. The wait for a retry belongs to its present queue. */
    static long delayLeft(QueuedMessage queued) {
        return queued.arrival().aborts() == 0 ? queued.millisToWait() : 0;
    }

    /** Throws if a queue that a message names is missing or closed, and says why that queue matters. */
    static void checkNamedBy(Requests requests, ClientSession session) {
        checkNamed(requests.adminQueue(), "receipts", session);
        checkNamed(requests.deadLetterQueue(), "dead letter", session);
    }

    private static void checkNamed(@Nullable QueueName queue, String purpose, ClientSession session) {
        try {
            if (queue != null) {
                session.sender().check(queue);
            }
        } catch (LannerException failure) {
            throw Batches.isRefusal(failure)
                    ? new LannerException(
                            failure.code(),
                            "It names '%s' for its %s. %s".formatted(queue, purpose, failure.getMessage()),
                            failure)
                    : failure;
        }
    }

    void send(ClientSession session, QueueName queue) {
        session.sender().sendAged(queue, encoded, ageMillis);
    }
}
