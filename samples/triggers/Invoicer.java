import dev.lanner.server.trigger.TriggerContext;
import dev.lanner.server.trigger.TriggerHandler;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** Turns an order such as "3 lamps" into an invoice. Any other text throws, is retried, and ends in orders;poison. */
public final class Invoicer implements TriggerHandler {
    private static final long PRICE = 20;

    @Override
    public void handle(Message order, TriggerContext context) throws JMSException {
        String text = order.getBody(String.class);
        int count = Integer.parseInt(text.split(" ")[0]);
        Message invoice = context.createTextMessage(count * PRICE + " EUR for " + text);
        invoice.setJMSCorrelationID(order.getJMSMessageID());
        context.send(context.arguments().get(0), invoice);
    }
}
