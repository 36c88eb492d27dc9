package dev.lanner.samples.topic;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Topic;

/**
 * A display shows the bargains while it is on, and an audit that was away still gets every price. The argument, if there
 * is one, is the queue manager's URL.
 */
public final class Prices {
    private Prices() {}

    public static void main(String[] args) {
        String url = args.length > 0 ? args[0] : "lanner://localhost:18010?createQueues=true";
        try (var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            Topic prices = context.createTopic("prices");
            context.createSharedDurableConsumer(prices, "audit").close(); // From now on it collects.

            publish(context, prices, "water", 100);
            try (JMSConsumer display = context.createConsumer(prices, "cents < 400")) {
                publish(context, prices, "tea", 320);
                publish(context, prices, "coffee", 410);
                print("display", display);
            }

            try (JMSConsumer audit = context.createSharedDurableConsumer(prices, "audit")) {
                print("audit", audit);
            }
            context.unsubscribe("audit"); // Or it would go on collecting.
        }
    }

    private static void publish(JMSContext context, Topic prices, String product, int cents) {
        context.createProducer().setProperty("cents", cents).send(prices, product + " " + cents);
    }

    private static void print(String reader, JMSConsumer consumer) {
        for (String price; (price = consumer.receiveBodyNoWait(String.class)) != null; ) {
            System.out.println(reader + ": " + price);
        }
    }
}
