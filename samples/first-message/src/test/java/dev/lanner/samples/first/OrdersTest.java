package dev.lanner.samples.first;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;

/** The example of docs/testing.md. */
class OrdersTest {
    @AutoClose
    final LannerConnectionFactory queues = LannerConnectionFactory.inMemory();

    @RepeatedTest(3)
    void eachTestStartsWithEmptyQueues() {
        try (JMSContext context = queues.createContext()) {
            Queue orders = context.createQueue("orders");
            JMSConsumer consumer = context.createConsumer(orders);
            assertNull(consumer.receiveNoWait());

            context.createProducer().send(orders, "two teas").send(orders, "left behind");
            assertEquals("two teas", consumer.receiveBodyNoWait(String.class));
        }
    }
}
