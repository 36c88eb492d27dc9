package dev.lanner.servers.app.inbound;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Goes on only once it has had two messages at the same time. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "grouped"),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "4")
        })
public class Grouped extends Replier implements MessageListener {
    private static final CountDownLatch TWO_AT_ONCE = new CountDownLatch(2);

    @Override
    void handle(String text, int delivery) throws Exception {
        TWO_AT_ONCE.countDown();
        super.handle(TWO_AT_ONCE.await(20, TimeUnit.SECONDS) ? text : "alone", delivery);
    }
}
