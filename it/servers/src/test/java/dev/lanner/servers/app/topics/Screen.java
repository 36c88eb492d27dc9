package dev.lanner.servers.app.topics;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;

/** Not durable. */
@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = Subscriber.TOPIC))
public class Screen extends Subscriber implements MessageListener {}
