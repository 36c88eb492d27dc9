package dev.lanner.servers.app.topics;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.MessageListener;

/** The durable one. It also declares the topic. */
@JMSDestinationDefinition(
        name = Subscriber.TOPIC,
        interfaceName = "jakarta.jms.Topic",
        resourceAdapter = "lanner",
        className = "dev.lanner.ra.AdministeredTopic",
        properties = "Name=prices")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = Subscriber.TOPIC),
            @ActivationConfigProperty(propertyName = "subscriptionDurability", propertyValue = "Durable")
        })
public class Ledger extends Subscriber implements MessageListener {}
