package dev.lanner.benchmark.bean;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Receives each message in a transaction of its own. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = RunServlet.TRANSACTED_QUEUE),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = RunServlet.SESSIONS), // Lanner's
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = RunServlet.SESSIONS) // Artemis's
        })
@TransactionAttribute(TransactionAttributeType.REQUIRED)
public class TransactedBean implements MessageListener {
    @Override
    public void onMessage(Message message) {
        RunServlet.arrive(message);
    }
}
