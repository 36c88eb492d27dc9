package dev.lanner.benchmark.load;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Sends a new {@code BytesMessage} for each number. */
final class JmsSender implements Messaging.Sender {
    private static final int HIGHEST_PRIORITY = 9;

    private final Connection connection;
    private final Session session;
    private final MessageProducer producer;
    private final Commits commits;
    private final Body body;
    private boolean correlated;

    JmsSender(Connection connection, JmsMessaging.Maker<Destination> destination, Style style) throws JMSException {
        this.connection = connection;
        session = JmsMessaging.session(connection, style);
        producer = session.createProducer(destination.in(session));
        producer.setDeliveryMode(style.persistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT);
        commits = new Commits(session);
        body = new Body(style.bodyBytes());
    }

    JmsSender withCorrelationIds() {
        correlated = true;
        return this;
    }

    JmsSender urgent() throws JMSException {
        producer.setPriority(HIGHEST_PRIORITY);
        return this;
    }

    @Override
    public void send(int number) throws JMSException {
        BytesMessage message = message(session, body, number);
        if (correlated) {
            message.setJMSCorrelationID(JmsMessaging.correlationId(number));
        }
        producer.send(message);
        commits.after(number);
    }

    void send(int number, String property, int value) throws JMSException {
        BytesMessage message = message(session, body, number);
        message.setIntProperty(property, value);
        producer.send(message);
        commits.after(number);
    }

    static BytesMessage message(Session session, Body body, int number) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body.numbered(number));
        return message;
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }
}
