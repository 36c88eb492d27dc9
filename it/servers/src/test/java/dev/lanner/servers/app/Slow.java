package dev.lanner.servers.app;

import static org.awaitility.Awaitility.await;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Duration;

/** Works on after its first transaction has timed out. In the next, it reports what became of that work. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "destination", propertyValue = "slow"))
public class Slow implements MessageListener {
    private static volatile boolean timedOut;

    @Inject
    Rows rows;

    @Resource
    TransactionSynchronizationRegistry transactions;

    @Override
    public void onMessage(Message message) {
        try (JMSContext jms = Queues.context("jms/lanner")) {
            if (timedOut) {
                String report = "redelivered " + message.getJMSRedelivered() + ", rows " + rows.take("early");
                jms.createProducer().send(message.getJMSReplyTo(), report);
                return;
            }
            rows.add("early");
            jms.createProducer().send(message.getJMSReplyTo(), "early");
            await().atMost(Duration.ofMinutes(1))
                    .pollInSameThread()
                    .until(() -> transactions.getTransactionStatus() != Status.STATUS_ACTIVE);
            timedOut = true;
            jms.createProducer().send(message.getJMSReplyTo(), "late");
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
