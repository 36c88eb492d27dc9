package dev.lanner.samples.first;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.Peering;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the JMS snippets of the pages under docs. */
class ManualTest {
    private static final long PATIENCE_MILLIS = 60_000;

    @AutoClose
    private final LannerConnectionFactory queues = LannerConnectionFactory.inMemory();

    @Test
    void aMessageIsSentAndReceived() {
        try (var factory = new LannerConnectionFactory(queues.getUrl());
                JMSContext context = factory.createContext()) {
            Queue orders = context.createQueue("orders");
            context.createProducer().send(orders, "Two teas");
            String order = context.createConsumer(orders).receiveBody(String.class, 1_000);

            assertThat(order).isEqualTo("Two teas");
        }
    }

    @Test
    void aFactorysLoginIsIgnoredWhileThereAreNoUsers() {
        LannerConnectionFactory factory = queues;
        String password = "open sesame";

        factory.setUserName("shop");
        factory.setPassword(password);

        try (JMSContext context = factory.createContext()) {
            assertThat(context.createConsumer(context.createQueue("orders")).receiveNoWait())
                    .isNull();
        }
    }

    @Test
    void propertiesAskForAReceipt() throws JMSException {
        try (JMSContext context = queues.createContext()) {
            Queue orders = context.createQueue("orders");
            JMSConsumer receipts = context.createConsumer(context.createQueue("receipts"));

            context.createProducer()
                    .setProperty(LannerProperties.LABEL, "Order 7")
                    .setProperty(
                            LannerProperties.ACKNOWLEDGE,
                            LannerProperties.POSITIVE_RECEIVE | LannerProperties.NEGATIVE_RECEIVE)
                    .setProperty(LannerProperties.ADMIN_QUEUE, "receipts")
                    .send(orders, "Two teas");

            Message order = context.createConsumer(orders).receive(PATIENCE_MILLIS);
            assertThat(order.getStringProperty(LannerProperties.LABEL)).isEqualTo("Order 7");
            assertThat(receipts.receive(PATIENCE_MILLIS).getJMSCorrelationID()).isEqualTo(order.getJMSMessageID());
        }
    }

    @Test
    void aSelectorPassesOverOtherMessages() {
        try (JMSContext context = queues.createContext()) {
            Queue orders = context.createQueue("orders");
            context.createProducer()
                    .setProperty("region", "US")
                    .setProperty("total", 900)
                    .send(orders, "far");
            context.createProducer()
                    .setProperty("region", "UK")
                    .setProperty("total", 800)
                    .send(orders, "small");
            context.createProducer()
                    .setProperty("region", "UK")
                    .setProperty("total", 900)
                    .send(orders, "wanted");

            JMSConsumer large = context.createConsumer(orders, "region IN ('EU', 'UK') AND total * 1.2 > 1000");

            assertThat(large.receiveBodyNoWait(String.class)).isEqualTo("wanted");
        }
    }

    @Test
    void aSubscriptionGetsWhatIsPublished() {
        try (JMSContext context = queues.createContext()) {
            Topic prices = context.createTopic("prices");
            JMSConsumer audit = context.createSharedDurableConsumer(prices, "audit");
            context.createProducer().send(prices, "tea 3.20");
            String price = audit.receiveBody(String.class, 1_000);

            assertThat(price).isEqualTo("tea 3.20");
        }
    }

    @Test
    void anEmbeddedQueueManagerForwardsToItsPeer(@TempDir Path folder) {
        queues.join(Peering.as("hq"));
        String hq = queues.listen(Endpoint.loopback(0));
        String password = "open sesame";
        try (JMSContext office = queues.createContext()) {
            JMSConsumer orders = office.createConsumer(office.createQueue("orders"));

            var factory = new LannerConnectionFactory("lanner:embedded:" + folder);
            factory.join(Peering.as("shop1").peer("hq", hq, password));

            try (JMSContext context = factory.createContext()) {
                context.createProducer().send(context.createQueue("orders@hq"), "Two teas");
            }

            try (factory) {
                assertThat(orders.receiveBody(String.class, PATIENCE_MILLIS)).isEqualTo("Two teas");
            }
        }
    }
}
