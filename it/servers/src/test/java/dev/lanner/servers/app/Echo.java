package dev.lanner.servers.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Sends each text back, through the set-up script's factory. A descriptor gives it its activation properties. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "resourceAdapter", propertyValue = "lanner"))
public class Echo implements MessageListener {
    /** There is one for each class loader that has run this class, which a heap histogram can count. */
    static final Marker MARKER = new Marker();

    /** See {@link #MARKER}. */
    public static final class Marker {}

    @Inject
    @JMSConnectionFactory("jms/lanner")
    JMSContext jms;

    @Override
    public void onMessage(Message message) {
        try {
            jms.createProducer().send(message.getJMSReplyTo(), message.getBody(String.class));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
