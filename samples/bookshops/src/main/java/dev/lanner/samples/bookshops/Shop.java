package dev.lanner.samples.bookshops;

import dev.lanner.client.Peering;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A till with a queue manager of its own. It listens on no port, and never waits for the line. */
final class Shop implements AutoCloseable {
    private static final long PATIENCE_MILLIS = 60_000;

    private final String name;
    private final LannerConnectionFactory lanner;
    private final JMSContext context;
    private final Queue replies;
    private final JMSConsumer inbox;
    private final Random customers;
    private int sales;
    private long sold;
    private int confirmations;
    private long confirmed;

    Shop(String name, Path folder, String officeUrl) {
        this.name = name;
        customers = new Random(name.hashCode());
        lanner = new LannerConnectionFactory("lanner:embedded:" + folder.resolve(name) + "?createQueues=true");
        lanner.join(Peering.as(name).peer("hq", officeUrl));
        context = lanner.createContext();
        replies = context.createQueue("confirmations");
        inbox = context.createConsumer(replies);
    }

    /** Each send returns once the sale is on this shop's disk. */
    void sell(int books) {
        for (int i = 0; i < books; i++) {
            int price = 5 + customers.nextInt(40);
            context.createProducer()
                    .setJMSReplyTo(replies)
                    .send(context.createQueue("sales@hq"), Map.<String, Object>of("shop", name, "price", price));
            sales++;
            sold += price;
        }
    }

    void awaitConfirmations(int count) {
        while (confirmations < count) {
            if (!note(inbox.receiveBody(String.class, PATIENCE_MILLIS))) {
                throw new IllegalStateException(name + " has had no confirmation for a minute.");
            }
        }
    }

    int confirmations() {
        while (note(inbox.receiveBodyNoWait(String.class))) {
            // Counts those that have come meanwhile.
        }
        return confirmations;
    }

    String name() {
        return name;
    }

    int sales() {
        return sales;
    }

    long sold() {
        return sold;
    }

    long confirmed() {
        return confirmed;
    }

    @Override
    public void close() {
        context.close();
        lanner.close();
    }

    private boolean note(@Nullable String price) {
        if (price != null) {
            confirmations++;
            confirmed += Integer.parseInt(price);
        }
        return price != null;
    }
}
