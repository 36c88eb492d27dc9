package dev.lanner.servers.app.inbound;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.jms.MessageListener;

/** Commits its own transaction, which the message is no part of, and may fail afterwards. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "destination", propertyValue = "own"))
@TransactionManagement(TransactionManagementType.BEAN)
public class BeanManaged extends Replier implements MessageListener {
    @Override
    void handle(String text, int delivery) throws Exception {
        container.getUserTransaction().begin();
        try {
            super.handle(text, delivery);
        } finally {
            container.getUserTransaction().commit();
        }
    }
}
