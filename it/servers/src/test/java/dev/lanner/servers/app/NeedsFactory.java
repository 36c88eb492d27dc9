package dev.lanner.servers.app;

import jakarta.annotation.Resource;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;

/** Declares a wrong factory, and refers to it, because Payara makes a factory only when something needs it. */
@JMSConnectionFactoryDefinition(
        name = "java:app/jms/wrong",
        resourceAdapter = "lanner",
        properties = "Url=?createQueues=maybe")
@Singleton
@Startup
public class NeedsFactory {
    @Resource(lookup = "java:app/jms/wrong")
    ConnectionFactory factory;
}
