package dev.lanner.jms;

import dev.lanner.client.ClientSession;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.jms.message.LannerMessage;
import dev.lanner.jms.message.LannerQueue;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.function.BiConsumer;

/** What Lanner can do with a message beyond Jakarta Messaging. */
public final class Lanner {
    private Lanner() {}

    /**
     * Moves a message to its queue's {@code ;poison} subqueue at once, with no more retries. A later rollback does not
     * bring it back. The message must not be acknowledged yet: call this in a listener, before {@code acknowledge}, or
     * before {@code commit}.
     */
    public static void poison(Message message) throws JMSException {
        onReceived(message, ClientSession::poison);
    }

    /**
     * Has the commit count a message as refused. Its sender gets a negative receipt, if it asked for one, and the message
     * becomes a dead letter. Call this in the transaction that received it, or before {@code acknowledge}.
     */
    public static void reject(Message message) throws JMSException {
        onReceived(message, ClientSession::rejectAtCommit);
    }

    /**
     * Has the commit move a message instead of removing it: from a queue to one of its subqueues, such as {@code
     * orders;later}, back, or between two of them. Call this as you would {@link #reject}.
     */
    public static void move(Message message, Queue target) throws JMSException {
        QueueName name = LannerQueue.nameOf(target);
        onReceived(message, (session, ref) -> session.moveAtCommit(ref, name));
    }

    private static void onReceived(Message message, BiConsumer<ClientSession, MessageRef> action) throws JMSException {
        if (!(message instanceof LannerMessage received)
                || !(received.origin() instanceof LannerSession.Receiver origin)
                || received.ref() == null) {
            throw Errors.notAllowed(
                    "Only a message that a Lanner consumer has received can be poisoned, rejected or moved.");
        }
        MessageRef ref = received.ref();
        origin.run(session -> action.accept(session, ref));
    }
}
