package dev.lanner.benchmark.load;

import jakarta.jms.ConnectionFactory;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

/** Messaging with Spring on one side, and the standard API on the other. */
public final class Spring {
    private Spring() {}

    /** With no cache, the template makes a connection, a session and a producer for each message. */
    public record Template(JmsMessaging plain) implements Messaging {
        @Override
        public Sender sender(String queue, Style style) {
            var template = new JmsTemplate(plain.factory());
            var body = new Body(style.bodyBytes());
            return new Sender() {
                @Override
                public void send(int number) {
                    template.send(queue, session -> JmsSender.message(session, body, number));
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Receiver receiver(String queue, Style style) throws Exception {
            return plain.receiver(queue, style);
        }
    }

    /** A container as Spring Boot sets it up: one cached consumer, and a transaction for each message. */
    public record Container(JmsMessaging plain) implements Messaging {
        @Override
        public Sender sender(String queue, Style style) throws Exception {
            return plain.sender(queue, style);
        }

        @Override
        public Receiver receiver(String queue, Style style) {
            return new Listening(plain.factory(), queue, new Body(style.bodyBytes()));
        }
    }

    private record Listening(ConnectionFactory factory, String queue, Body body) implements Messaging.Receiver {
        @Override
        public int receive() {
            throw new UnsupportedOperationException("A container only calls its listener.");
        }

        @Override
        public void receiveUntilEnd(IntConsumer handler) throws Exception {
            var ended = new CompletableFuture<Boolean>();
            var container = new DefaultMessageListenerContainer();
            container.setConnectionFactory(factory);
            container.setDestinationName(queue);
            container.setSessionTransacted(true);
            container.setMessageListener(JmsReceiver.listener(body, handler, ended));
            container.afterPropertiesSet();
            container.start();
            try {
                ended.get();
            } finally {
                container.destroy(); // Waits for the last commit.
            }
        }

        @Override
        public void close() {}
    }
}
