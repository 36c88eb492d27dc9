package dev.lanner.servers.app.inbound;

import dev.lanner.servers.app.Rows;
import jakarta.annotation.Resource;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** What these message-driven beans share: each writes a row and a reply of the form {@code TEXT #DELIVERY}. */
public abstract class Replier implements MessageListener {
    public static final String REPLIES = "replies";

    @Inject
    JMSContext jms;

    @Inject
    Rows rows;

    @Resource
    MessageDrivenContext container;

    @Override
    public void onMessage(Message message) {
        try {
            handle(message.getBody(String.class), message.getIntProperty("JMSXDeliveryCount"));
        } catch (Exception e) {
            throw new EJBException(e);
        }
    }

    void handle(String text, int delivery) throws Exception {
        rows.add(text);
        jms.createProducer().send(jms.createQueue(REPLIES), text + " #" + delivery);
        if (text.endsWith("throws always") || (text.endsWith("throws once") && delivery == 1)) {
            throw new Exception("As the test asked");
        }
        if (text.endsWith("rolls back once") && delivery == 1) {
            container.setRollbackOnly();
        }
    }
}
