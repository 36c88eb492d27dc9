package dev.lanner.benchmark.load;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Receives messages and reads each whole body, as an application would. */
final class JmsReceiver implements Messaging.Receiver {
    private final Connection connection;
    private final Style style;
    private final Session session;
    private final JmsMessaging.Maker<MessageConsumer> source;
    private final Commits commits;
    private final Body body;
    private @Nullable MessageConsumer consumer;

    JmsReceiver(Connection connection, JmsMessaging.Maker<MessageConsumer> source, Style style) throws JMSException {
        this.connection = connection;
        this.style = style;
        session = JmsMessaging.session(connection, style);
        this.source = source;
        commits = new Commits(session);
        body = new Body(style.bodyBytes());
        connection.start();
    }

    /** Makes the consumer now, so that it is there before the first send. */
    JmsReceiver open() throws JMSException {
        consumer();
        return this;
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
    int lookUp(String queue, int number) throws JMSException {
        String selector = "JMSCorrelationID = '" + JmsMessaging.correlationId(number) + "'";
        try (MessageConsumer selective = session.createConsumer(session.createQueue(queue), selector)) {
            return read(selective.receive());
        }
    }

    private void listenUntilEnd(IntConsumer handler) throws Exception {
        var ended = new CompletableFuture<Boolean>();
        consumer().setMessageListener(listener(body, handler, ended));
        ended.get();
    }

    /** For one thread. It completes {@code ended} at the last message, or at a failure. */
    static MessageListener listener(Body body, IntConsumer handler, CompletableFuture<Boolean> ended) {
        return message -> {
            try {
                int number = read(message, body);
                if (number == Messaging.END) {
                    ended.complete(true);
                } else {
                    handler.accept(number);
                }
            } catch (JMSException | RuntimeException e) {
                ended.completeExceptionally(e);
            }
        };
    }

    /** Opened at first use, because its read-ahead would hide messages from {@link #lookUp}. */
    private MessageConsumer consumer() throws JMSException {
        if (consumer == null) {
            consumer = source.in(session);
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
