package dev.lanner.benchmark.load;

import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueueTransactionType;
import dev.lanner.msmq.TransactionMode;
import java.nio.ByteBuffer;

/** The same traffic through Lanner's MessageQueue API. */
public record QueueMessaging(String url) implements Messaging {
    @Override
    public Sender sender(String queue, Style style) {
        return new End(new MessageQueue(queue, url), style);
    }

    @Override
    public Receiver receiver(String queue, Style style) {
        // Queues with one URL share a connection. Spelling out a default gives this end its own, as in the JMS rows.
        return new End(new MessageQueue(queue, url + "&timeout=30s"), style);
    }

    static int numberOf(Message message, Style style) {
        byte[] body = message.getBodyBytes();
        if (body.length != style.bodyBytes()) {
            throw new IllegalStateException(
                    "Expected a body of " + style.bodyBytes() + " bytes, but got " + body.length);
        }
        return ByteBuffer.wrap(body).getInt();
    }

    /** One end of a queue. If the style is transacted, it commits after each batch and at the end. */
    private static final class End implements Sender, Receiver {
        private final MessageQueue queue;
        private final Style style;
        private final Body body;
        private final MessageQueueTransaction transaction = new MessageQueueTransaction();
        private int uncommitted;

        End(MessageQueue queue, Style style) {
            this.queue = queue;
            this.style = style;
            body = new Body(style.bodyBytes());
            queue.getDefaultPropertiesToSend().setRecoverable(style.persistent());
        }

        @Override
        public void send(int number) {
            queue.send(body.numbered(number), mode());
            commitAfter(number);
        }

        @Override
        public int receive() {
            int number = numberOf(queue.receive(mode()), style);
            commitAfter(number);
            return number;
        }

        @Override
        public void close() {
            transaction.close();
            queue.close();
        }

        private TransactionMode mode() {
            if (style.receipt() != Style.Receipt.TRANSACTED) {
                return MessageQueueTransactionType.NONE;
            }
            if (uncommitted++ == 0) {
                transaction.begin();
            }
            return transaction;
        }

        private void commitAfter(int number) {
            if (uncommitted == Style.BATCH || (uncommitted > 0 && number == Messaging.END)) {
                transaction.commit();
                uncommitted = 0;
            }
        }
    }
}
