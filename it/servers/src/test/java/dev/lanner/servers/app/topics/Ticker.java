package dev.lanner.servers.app.topics;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;

/** The same as {@link Screen} in all but its class. */
@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = Subscriber.TOPIC))
public class Ticker extends Subscriber implements MessageListener {}
