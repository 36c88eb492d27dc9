package dev.lanner.jms;

import dev.lanner.jms.message.LannerMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** What Lanner can do with a message beyond Jakarta Messaging. */
public final class Lanner {
    private Lanner() {}

    /**
     * Moves a message to its queue's {@code ;poison} subqueue at once, with no more retries. A later rollback does not
     * bring it back. The message must not be acknowledged yet: call this in a listener, before {@code acknowledge}, or
     * before {@code commit}.
     */
    public static void poison(Message message) throws JMSException {
        if (!(message instanceof LannerMessage received)
                || !(received.origin() instanceof LannerSession.Receiver origin)
                || received.ref() == null) {
            throw Errors.notAllowed("Only a message that a Lanner consumer has received can be poisoned.");
        }
        origin.reject(received.ref());
    }
}
