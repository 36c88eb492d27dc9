package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.ConnectionFactory;
import java.util.function.IntConsumer;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

/** Messaging with Spring on one side, and the standard API on the other. */
public final class Spring {
    private Spring() {}

    /** With no cache, the template makes a connection, a session and a producer for each message. */
    public record Template(JmsMessaging plain) implements Messaging {
        @Override
        public Sender sender(Row row) {
            var template = new JmsTemplate(plain.factory());
            var payload = new Payload(row);
            return new Sender() {
                @Override
                public void send(int number) {
                    template.send(row.text(QUEUE), session -> payload.create(session, number));
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Receiver receiver(Row row) throws Exception {
            return plain.receiver(row);
        }
    }

    /** A container as Spring Boot sets it up: one cached consumer, and a transaction for each message. */
    public record Container(JmsMessaging plain) implements Messaging {
        @Override
        public Sender sender(Row row) throws Exception {
            return plain.sender(row);
        }

        @Override
        public Receiver receiver(Row row) {
            return new Listening(plain.factory(), row.text(QUEUE), new Payload(row));
        }
    }

    private record Listening(ConnectionFactory factory, String queue, Payload payload) implements Messaging.Receiver {
        @Override
        public int receive() {
            throw new UnsupportedOperationException("A container only calls its listener.");
        }

        @Override
        public void receiveUntilEnd(IntConsumer handler) throws Exception {
            var listener = new Listener(payload::read, handler);
            var container = new DefaultMessageListenerContainer();
            container.setConnectionFactory(factory);
            container.setDestinationName(queue);
            container.setSessionTransacted(true);
            container.setMessageListener(listener);
            container.afterPropertiesSet();
            container.start();
            try {
                listener.awaitEnd();
            } finally {
                container.destroy(); // Waits for the last commit.
            }
        }

        @Override
        public void close() {}
    }
}
