package dev.lanner.benchmark.load;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** Messaging through the standard API alone. */
public record JmsMessaging(ConnectionFactory factory) implements Messaging {
    @Override
    public JmsSender sender(String queue, Style style) throws JMSException {
        return new JmsSender(factory.createConnection(), queue, style);
    }

    @Override
    public JmsReceiver receiver(String queue, Style style) throws JMSException {
        return new JmsReceiver(factory.createConnection(), queue, style);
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
