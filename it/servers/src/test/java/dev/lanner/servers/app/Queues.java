package dev.lanner.servers.app;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** What tests in the server do to queues, through the set-up script's factory. */
public final class Queues {
    /** That of each user but the operator. */
    public static final String PASSWORD = "open sesame";

    private Queues() {}

    @SuppressWarnings("BanJNDI") // The names are the tests' own.
    public static <T> T lookUp(Class<T> type, String name) {
        try {
            return type.cast(InitialContext.doLookup(name));
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
    }

    public static JMSContext context(String factory) {
        return lookUp(ConnectionFactory.class, factory).createContext();
    }

    public static void send(String queue, String text) {
        try (JMSContext jms = context("jms/lanner")) {
            jms.createProducer().send(jms.createQueue(queue), text);
        }
    }

    public static Message receive(String queue) {
        try (JMSContext jms = context("jms/lanner")) {
            return jms.createConsumer(jms.createQueue(queue)).receive(30_000);
        }
    }

    /** Takes the texts that are there now. */
    public static List<String> drain(String queue) {
        try (JMSContext jms = context("jms/lanner")) {
            var consumer = jms.createConsumer(jms.createQueue(queue));
            List<String> texts = new ArrayList<>();
            for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                texts.add(text);
            }
            return texts;
        }
    }
}
