package dev.lanner.faults.processes;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** A connection that comes, talks to itself, and leaves messages, consumers and a temporary queue for its close to clear. */
final class Visitor {
    static final String TOPIC = "visits";

    private Visitor() {}

    static void visit(LannerConnectionFactory factory) {
        String id = UUID.randomUUID().toString();
        try (JMSContext context = factory.createContext()) {
            context.setClientID(id);
            for (Destination place : List.of(context.createTemporaryQueue(), context.createTopic(TOPIC))) {
                JMSConsumer consumer = context.createConsumer(place, "visitor = '" + id + "'");
                context.createProducer()
                        .setDeliveryMode(
                                ThreadLocalRandom.current().nextBoolean()
                                        ? DeliveryMode.PERSISTENT
                                        : DeliveryMode.NON_PERSISTENT)
                        .setProperty("visitor", id)
                        .send(place, id)
                        .send(place, id);
                String answer = consumer.receiveBody(String.class, 5_000);
                if (answer == null) {
                    Event.TROUBLE.tell("NO_ANSWER", place); // A restart drops express messages.
                } else if (!answer.equals(id)) {
                    throw new AssertionError("Visitor " + id + " got the message of " + answer);
                }
            }
        }
        Event.VISITED.tell();
    }
}
