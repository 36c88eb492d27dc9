package dev.lanner.samples.orders;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.UUID;

/** Where customers place orders, and see those that are booked. */
@Path("/")
@RequestScoped
public class Counter {
    @Inject
    JMSContext jms;

    @PersistenceContext
    EntityManager database;

    @Resource(lookup = "java:app/jms/orders")
    Queue orders;

    @Resource(lookup = "java:app/jms/confirmations")
    Queue confirmations;

    /** The order is on disk once it is sent, so it is booked even if the customer does not wait for that. */
    @POST
    @Produces(MediaType.TEXT_PLAIN)
    public Response place(String item) {
        if (item.isBlank() || item.length() > 100) {
            return answer(Response.Status.BAD_REQUEST, "Name the item in 1 to 100 characters. Nothing was ordered.");
        }
        String id = UUID.randomUUID().toString();
        jms.createProducer()
                .setJMSCorrelationID(id)
                .setJMSReplyTo(confirmations)
                .send(orders, item);

        try (JMSConsumer consumer = jms.createConsumer(confirmations, "JMSCorrelationID = '" + id + "'")) {
            String confirmation = consumer.receiveBody(String.class, 5_000);
            return confirmation == null
                    ? answer(Response.Status.ACCEPTED, "Order " + id + " is queued, and not yet booked.")
                    : answer(Response.Status.CREATED, confirmation);
        }
    }

    @GET
    @Produces(MediaType.APPLICATION_JSON)
    public List<Booking> list() {
        return database.createQuery("select b from Booking b order by b.item", Booking.class)
                .getResultList();
    }

    private static Response answer(Response.Status status, String text) {
        return Response.status(status).entity(text + "\n").build();
    }
}
