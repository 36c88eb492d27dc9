package dev.lanner.benchmark.load;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;

/** Messaging through the standard API alone. */
public record JmsMessaging(ConnectionFactory factory) implements Messaging {
    private static final String SUBSCRIPTION = "all";

    /** Something that needs the session. */
    interface Maker<T> {
        T in(Session session) throws JMSException;
    }

    @Override
    public JmsSender sender(String queue, Style style) throws JMSException {
        return sender(session -> session.createQueue(queue), style);
    }

    @Override
    public JmsReceiver receiver(String queue, Style style) throws JMSException {
        return new JmsReceiver(
                factory.createConnection(), session -> session.createConsumer(session.createQueue(queue)), style);
    }

    JmsReceiver receiver(String queue, String selector, Style style) throws JMSException {
        Maker<MessageConsumer> selective = session -> session.createConsumer(session.createQueue(queue), selector);
        return new JmsReceiver(factory.createConnection(), selective, style).open();
    }

    /** Topics in place of queues, as one subscriber sees them. It subscribes durably for persistent messages. */
    public Messaging topics(String subscriber) {
        return new Messaging() {
            @Override
            public Sender sender(String topic, Style style) throws JMSException {
                return JmsMessaging.this.sender(session -> session.createTopic(topic), style);
            }

            @Override
            public Receiver receiver(String topic, Style style) throws JMSException {
                Connection connection = factory.createConnection();
                connection.setClientID(subscriber);
                Maker<MessageConsumer> subscription = session -> style.persistent()
                        ? session.createDurableSubscriber(session.createTopic(topic), SUBSCRIPTION)
                        : session.createConsumer(session.createTopic(topic));
                return new JmsReceiver(connection, subscription, style).open();
            }
        };
    }

    private JmsSender sender(Maker<Destination> destination, Style style) throws JMSException {
        return new JmsSender(factory.createConnection(), destination, style);
    }

    static Session session(Connection connection, Style style) throws JMSException {
        return style.receipt() == Style.Receipt.TRANSACTED
                ? connection.createSession(true, Session.SESSION_TRANSACTED)
                : connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    }

    static String correlationId(int number) {
        return "order-" + number;
    }
}
