package dev.lanner.servers.app.inbound;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.MessageListener;

/** Has every standard property that applies to a queue. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/managed"),
            @ActivationConfigProperty(propertyName = "connectionFactoryLookup", propertyValue = "jms/lanner"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "acknowledgeMode", propertyValue = "Auto-acknowledge"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "skip IS NULL")
        })
@JMSDestinationDefinition(
        name = "java:app/jms/managed",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "lanner",
        className = "dev.lanner.ra.AdministeredQueue",
        properties = "Name=managed")
public class ContainerManaged extends Replier implements MessageListener {}
