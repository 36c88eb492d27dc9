package dev.lanner.samples.reply;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.List;
import java.util.Map;

/** A shop asks a price service, and waits for each reply. The argument, if there is one, is the queue manager's URL. */
public final class RequestReply {
    private static final Map<String, String> PRICES = Map.of("tea", "3.20", "coffee", "4.10");

    private RequestReply() {}

    public static void main(String[] args) throws JMSException {
        String url = args.length > 0 ? args[0] : "lanner://localhost:18010?createQueues=true";
        try (var factory = new LannerConnectionFactory(url);
                JMSContext service = factory.createContext(JMSContext.SESSION_TRANSACTED);
                JMSContext shop = factory.createContext()) {
            Queue requests = shop.createQueue("price-requests");
            service.createConsumer(requests).setMessageListener(request -> answer(service, request));

            Queue replies = shop.createTemporaryQueue();
            for (String product : List.of("tea", "coffee", "cocoa")) {
                Message request = shop.createTextMessage(product);
                request.setJMSReplyTo(replies);
                shop.createProducer().send(requests, request);

                String selector = "JMSCorrelationID = '" + request.getJMSMessageID() + "'";
                try (JMSConsumer reply = shop.createConsumer(replies, selector)) {
                    System.out.println(product + ": " + reply.receiveBody(String.class, 5_000));
                }
            }
        }
    }

    /** Taking the request and sending the reply are one transaction, so each request is answered exactly once. */
    private static void answer(JMSContext service, Message request) {
        try {
            String price = PRICES.getOrDefault(request.getBody(String.class), "not sold here");
            service.createProducer()
                    .setJMSCorrelationID(request.getJMSMessageID())
                    .send(request.getJMSReplyTo(), price);
            service.commit();
        } catch (JMSException | RuntimeException e) {
            service.rollback(); // The request is tried again, and in the end moves to price-requests;poison.
        }
    }
}
