package dev.lanner.samples.msmq;

import static dev.lanner.jms.LannerProperties.ACKNOWLEDGE;
import static dev.lanner.jms.LannerProperties.ADMIN_QUEUE;
import static dev.lanner.jms.LannerProperties.NEGATIVE_RECEIVE;
import static dev.lanner.jms.LannerProperties.POSITIVE_RECEIVE;
import static dev.lanner.jms.LannerProperties.REASON;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.List;

/** One offer is received and another runs out of time. The sender hears of both, and gets the second one back. */
public final class Receipts {
    private static final String OFFERS = "sample-offers";
    private static final String RECEIPTS = "sample-receipts";
    private static final String DEAD_LETTERS = "system$;deadletter";
    private static final Duration WAIT = Duration.ofSeconds(10);

    private Receipts() {}

    public static void main(String[] args) throws JMSException {
        String url = args.length > 0 ? args[0] : "lanner:memory:sample";
        try (var queues = new MessageQueues(url);
                var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            withMessageQueue(queues.create(OFFERS), queues.create(RECEIPTS), queues.open(DEAD_LETTERS));
            withJms(context);
            queues.delete(OFFERS);
            queues.delete(RECEIPTS);
        }
    }

    private static void withMessageQueue(MessageQueue offers, MessageQueue receipts, MessageQueue deadLetters) {
        Message tea = new Message("tea");
        Message ice = new Message("ice");
        ice.setTimeToBeReceived(Duration.ofMillis(100));
        for (Message offer : List.of(tea, ice)) {
            offer.setAcknowledgeType(AcknowledgeTypes.FULL_RECEIVE);
            offer.setAdministrationQueue(receipts);
            offers.send(offer);
        }
        offers.receiveById(tea.getId());

        for (Message offer : List.of(tea, ice)) {
            Message receipt = receipts.receiveByCorrelationId(offer.getId(), WAIT);
            System.out.println("MessageQueue: " + offer.getBody() + " " + receipt.getAcknowledgment());
        }
        System.out.println("MessageQueue: dead letter "
                + deadLetters.receiveById(ice.getId(), WAIT).getBody());
    }

    private static void withJms(JMSContext context) throws JMSException {
        Queue offers = context.createQueue(OFFERS);
        TextMessage tea = context.createTextMessage("tea");
        TextMessage ice = context.createTextMessage("ice");
        JMSProducer producer = context.createProducer()
                .setProperty(ACKNOWLEDGE, POSITIVE_RECEIVE | NEGATIVE_RECEIVE)
                .setProperty(ADMIN_QUEUE, RECEIPTS);
        producer.send(offers, tea).setTimeToLive(100).send(offers, ice);
        receive(context, OFFERS, "JMSMessageID", tea);

        for (TextMessage offer : List.of(tea, ice)) {
            String reason =
                    receive(context, RECEIPTS, "JMSCorrelationID", offer).getStringProperty(REASON);
            System.out.println("JMS: " + offer.getText() + " " + reason);
        }
        System.out.println("JMS: dead letter "
                + receive(context, DEAD_LETTERS, "JMSMessageID", ice).getBody(String.class));
    }

    /** The message whose header holds the offer's id. */
    private static jakarta.jms.Message receive(JMSContext context, String queue, String header, TextMessage offer)
            throws JMSException {
        String selector = header + " = '" + offer.getJMSMessageID() + "'";
        try (JMSConsumer consumer = context.createConsumer(context.createQueue(queue), selector)) {
            return consumer.receive(WAIT.toMillis());
        }
    }
}
