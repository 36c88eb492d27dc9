package dev.lanner.samples.first;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;

/** Sends a message and receives it. The argument, if there is one, is the queue manager's URL. */
public final class FirstMessage {
    private FirstMessage() {}

    public static void main(String[] args) {
        String url = args.length > 0 ? args[0] : "lanner://localhost:18010?createQueues=true";
        try (var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            Queue greetings = context.createQueue("greetings");

            // When this returns, the message is on disk.
            context.createProducer().send(greetings, "Hello, Lanner");

            System.out.println(context.createConsumer(greetings).receiveBody(String.class, 5_000));
        }
    }
}
