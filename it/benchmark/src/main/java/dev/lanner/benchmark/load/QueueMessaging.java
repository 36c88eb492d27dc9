package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueueTransactionType;
import dev.lanner.msmq.TransactionMode;
import java.nio.ByteBuffer;

/** The same traffic through Lanner's MessageQueue API. */
public record QueueMessaging(String url) implements Messaging {
    @Override
    public Sender sender(Row row) {
        return new End(new MessageQueue(row.text(QUEUE), url), row);
    }

    @Override
    public Receiver receiver(Row row) {
        // Queues with one URL share a connection. Spelling out a default gives this end its own, as in the JMS rows.
        return new End(new MessageQueue(row.text(QUEUE), url + "&timeout=30s"), row);
    }

    static int numberOf(Message message, int bodyBytes) {
        byte[] body = message.getBodyBytes();
        if (body.length != bodyBytes) {
            throw new IllegalStateException("Expected a body of " + bodyBytes + " bytes, but got " + body.length);
        }
        return ByteBuffer.wrap(body).getInt();
    }

    /** One end of a queue. If the row is transacted, it commits after each batch and at the end. */
    private static final class End implements Sender, Receiver {
        private final MessageQueue queue;
        private final boolean transacted;
        private final Commits commits;
        private final Body body;
        private final MessageQueueTransaction transaction = new MessageQueueTransaction();
        private boolean begun;

        End(MessageQueue queue, Row row) {
            this.queue = queue;
            transacted = row.number(BATCH) > 0;
            commits = new Commits(row);
            body = new Body(row.number(BODY));
            queue.getDefaultPropertiesToSend().setRecoverable(!row.is(EXPRESS));
        }

        @Override
        public void send(int number) {
            queue.send(body.numbered(number), mode());
            commitAfter(number);
        }

        @Override
        public int receive() {
            int number = numberOf(queue.receive(mode()), body.bytes().length);
            commitAfter(number);
            return number;
        }

        @Override
        public void close() {
            transaction.close();
            queue.close();
        }

        private TransactionMode mode() {
            if (!transacted) {
                return MessageQueueTransactionType.NONE;
            }
            if (!begun) {
                begun = true;
                transaction.begin();
            }
            return transaction;
        }

        private void commitAfter(int number) {
            if (commits.dueAfter(number)) {
                transaction.commit();
                begun = false;
            }
        }
    }
}
