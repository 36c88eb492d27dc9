package dev.lanner.servers.app.inbound;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds each message until the test lets it go. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "crowd"),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "3")
        })
public class Crowd extends Replier implements MessageListener {
    public static final Semaphore GATE = new Semaphore(0);
    public static final AtomicInteger MOST_INSIDE = new AtomicInteger();
    private static final AtomicInteger INSIDE = new AtomicInteger();

    @Override
    void handle(String text, int delivery) throws Exception {
        MOST_INSIDE.accumulateAndGet(INSIDE.incrementAndGet(), Math::max);
        boolean released = GATE.tryAcquire(1, TimeUnit.MINUTES);
        INSIDE.decrementAndGet();
        super.handle(released ? text : "never released", delivery);
    }
}
