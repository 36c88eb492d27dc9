package dev.lanner.samples.msmq;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import dev.lanner.msmq.Cursor;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.PeekAction;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.Enumeration;
import java.util.List;

/** Walks through a queue, takes one message from the middle, and leaves the others in their places. */
public final class Cursors {
    private static final String QUEUE = "sample-parcels";

    private Cursors() {}

    public static void main(String[] args) throws JMSException {
        String url = args.length > 0 ? args[0] : "lanner:memory:sample";
        try (var queues = new MessageQueues(url);
                var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            MessageQueue parcels = queues.create(QUEUE);
            List.of("Oslo", "Lima", "Pune", "Kobe").forEach(parcels::send);
            withMessageQueue(parcels, "Lima");
            withJms(context, "Pune");
            System.out.println("Left: " + parcels.stream().map(Message::getBody).toList());
            queues.delete(QUEUE);
        }
    }

    private static void withMessageQueue(MessageQueue parcels, String city) {
        try (Cursor cursor = parcels.createCursor()) {
            Message parcel = parcels.peek(Duration.ZERO, cursor, PeekAction.CURRENT);
            while (!city.equals(parcel.getBody())) {
                parcel = parcels.peek(Duration.ZERO, cursor, PeekAction.NEXT); // Throws IO_TIMEOUT at the end.
            }
            System.out.println("MessageQueue: took "
                    + parcels.receive(Duration.ZERO, cursor).getBody());
        }
    }

    /** A browser only looks, so the message is then received by its lookup id. */
    private static void withJms(JMSContext context, String city) throws JMSException {
        Queue parcels = context.createQueue(QUEUE);
        try (QueueBrowser browser = context.createBrowser(parcels)) {
            Enumeration<?> walk = browser.getEnumeration();
            TextMessage parcel;
            do {
                parcel = (TextMessage) walk.nextElement();
            } while (!city.equals(parcel.getText()));
            String selector = LannerProperties.LOOKUP_ID + " = " + parcel.getLongProperty(LannerProperties.LOOKUP_ID);
            try (JMSConsumer consumer = context.createConsumer(parcels, selector)) {
                System.out.println("JMS: took " + consumer.receiveBodyNoWait(String.class));
            }
        }
    }
}
