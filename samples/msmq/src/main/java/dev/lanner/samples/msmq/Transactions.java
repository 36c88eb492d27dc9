package dev.lanner.samples.msmq;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Each order's lines are sent in one transaction. The receiver finds where an order ends, and takes it whole. */
public final class Transactions {
    private static final String QUEUE = "sample-order-lines";
    private static final Duration WAIT = Duration.ofSeconds(10);
    private static final List<List<String>> ORDERS = List.of(List.of("tea", "scone", "jam"), List.of("coffee"));

    private Transactions() {}

    public static void main(String[] args) throws JMSException {
        String url = args.length > 0 ? args[0] : "lanner:memory:sample";
        try (var queues = new MessageQueues(url);
                var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            withMessageQueue(queues.create(QUEUE, true));
            withJms(context);
            queues.delete(QUEUE);
        }
    }

    private static void withMessageQueue(MessageQueue queue) {
        try (var transaction = new MessageQueueTransaction()) {
            transaction.begin();
            queue.send("a mistake", transaction);
            transaction.abort();
            for (List<String> order : ORDERS) {
                transaction.begin();
                order.forEach(line -> queue.send(line, transaction));
                transaction.commit();
            }

            for (int i = 0; i < ORDERS.size(); i++) {
                transaction.begin();
                List<Object> order = new ArrayList<>();
                Message line;
                do {
                    line = queue.receive(WAIT, transaction);
                    order.add(line.getBody());
                } while (!line.isLastInTransaction());
                transaction.commit();
                System.out.println("MessageQueue: " + order);
            }
        }
    }

    private static void withJms(JMSContext context) throws JMSException {
        Queue queue = context.createQueue(QUEUE);
        context.createProducer().send(queue, "a mistake");
        context.rollback();
        for (List<String> order : ORDERS) {
            order.forEach(line -> context.createProducer().send(queue, line));
            context.commit();
        }

        try (JMSConsumer consumer = context.createConsumer(queue)) {
            for (int i = 0; i < ORDERS.size(); i++) {
                List<String> order = new ArrayList<>();
                jakarta.jms.Message line;
                do {
                    line = consumer.receive(WAIT.toMillis());
                    order.add(line.getBody(String.class));
                } while (!line.getBooleanProperty(LannerProperties.LAST_IN_TRANSACTION));
                context.commit();
                System.out.println("JMS: " + order);
            }
        }
    }
}
