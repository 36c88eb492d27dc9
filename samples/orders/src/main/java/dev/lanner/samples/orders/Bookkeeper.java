package dev.lanner.samples.orders;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/**
 * Takes an order, writes its row and confirms it, in one transaction: all three happen, or none. Across a crash, that
 * needs the server's default data source to be XA, as {@code samples/orders/run} makes it.
 */
@JMSDestinationDefinition(
        name = "java:app/jms/orders",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "lanner",
        className = "dev.lanner.ra.AdministeredQueue",
        properties = "Name=orders")
@JMSDestinationDefinition(
        name = "java:app/jms/confirmations",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "lanner",
        className = "dev.lanner.ra.AdministeredQueue",
        properties = "Name=confirmations")
@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/orders"))
public class Bookkeeper implements MessageListener {
    @Inject
    JMSContext jms;

    @PersistenceContext
    EntityManager database;

    @Override
    public void onMessage(Message order) {
        try {
            String id = order.getJMSCorrelationID();
            String item = order.getBody(String.class);
            database.persist(new Booking(id, item));
            jms.createProducer()
                    .setJMSCorrelationID(id)
                    .setTimeToLive(60_000) // The customer may have stopped waiting.
                    .send(order.getJMSReplyTo(), "Booked " + item + " as order " + id + ".");

            // This comes last to show the rollback. The order is tried again, and in the end moves to orders;poison.
            if (item.equals("unicorn")) {
                throw new EJBException("We are out of unicorns");
            }
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
