package dev.lanner.benchmark.load;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Receives messages and reads each whole body, as an application would. */
final class JmsReceiver implements Messaging.Receiver {
    private final Connection connection;
    private final Style style;
    private final Session session;
    private final Queue queue;
    private final Commits commits;
    private final Body body;
    private @Nullable MessageConsumer consumer;

    JmsReceiver(Connection connection, String queueName, Style style) throws JMSException {
        this.connection = connection;
        this.style = style;
        session = JmsMessaging.session(connection, style);
        queue = session.createQueue(queueName);
        commits = new Commits(session);
        body = new Body(style.bodyBytes());
        connection.start();
    }

    @Override
    public int receive() throws JMSException {
        int number = read(consumer().receive());
        commits.after(number);
        return number;
    }

    @Override
    public void receiveUntilEnd(IntConsumer handler) throws Exception {
        if (style.receipt() == Style.Receipt.LISTENER) {
            listenUntilEnd(handler);
        } else {
            Messaging.Receiver.super.receiveUntilEnd(handler);
        }
    }

    /** Takes one message by its correlation id, with a new consumer. */
    int lookUp(int number) throws JMSException {
        String selector = "JMSCorrelationID = '" + JmsMessaging.correlationId(number) + "'";
        try (MessageConsumer selective = session.createConsumer(queue, selector)) {
            return read(selective.receive());
        }
    }

    private void listenUntilEnd(IntConsumer handler) throws Exception {
        var ended = new CompletableFuture<Boolean>();
        consumer().setMessageListener(message -> {
            try {
                int number = read(message);
                if (number == Messaging.END) {
                    ended.complete(true);
                } else {
                    handler.accept(number);
                }
            } catch (JMSException | RuntimeException e) {
                ended.completeExceptionally(e);
            }
        });
        ended.get();
    }

    /** Opened at first use, because its read-ahead would hide messages from {@link #lookUp}. */
    private MessageConsumer consumer() throws JMSException {
        if (consumer == null) {
            consumer = session.createConsumer(queue);
        }
        return consumer;
    }

    private int read(Message message) throws JMSException {
        return read(message, body);
    }

    /** Fills the body from the message, and returns its number. */
    static int read(Message message, Body body) throws JMSException {
        int length = body.bytes().length;
        if (!(message instanceof BytesMessage bytes) || bytes.getBodyLength() != length) {
            throw new IllegalStateException("Expected a body of " + length + " bytes, but got " + message);
        }
        bytes.readBytes(body.bytes());
        return body.number();
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }
}
