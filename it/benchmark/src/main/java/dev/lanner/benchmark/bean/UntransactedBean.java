package dev.lanner.benchmark.bean;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Receives outside transactions, with automatic acknowledgement. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = RunServlet.PLAIN_QUEUE),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = RunServlet.SESSIONS), // Lanner's
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = RunServlet.SESSIONS) // Artemis's
        })
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class UntransactedBean implements MessageListener {
    @Override
    public void onMessage(Message message) {
        RunServlet.arrive(message);
    }
}
