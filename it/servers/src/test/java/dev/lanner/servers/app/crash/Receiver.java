package dev.lanner.servers.app.crash;

import dev.lanner.servers.app.Queues;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Adds a row for each message. The row says whether this was the delivery that had a stop. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "resourceAdapter", propertyValue = "lanner"),
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "orders"),
            @ActivationConfigProperty(propertyName = "userName", propertyValue = "ann"),
            @ActivationConfigProperty(propertyName = "password", propertyValue = Queues.PASSWORD)
        })
public class Receiver implements MessageListener {
    public static final String UNSTOPPED = " unstopped";

    @Override
    public void onMessage(Message message) {
        try {
            String text = message.getBody(String.class);
            Stop stop = Stop.ALL.get(text);
            if (stop == null || !stop.claim()) {
                Desk.sql("insert into orders values (?)", text + UNSTOPPED);
                return;
            }
            stop.afterResources(0);
            stop.afterResources(1);
            Desk.sql("insert into orders values (?)", text);
            stop.afterResources(2);
        } catch (Exception e) {
            throw new EJBException(e);
        }
    }
}
