package dev.lanner.servers.app;

import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Queue;
import jakarta.resource.AdministeredObjectDefinition;
import jakarta.resource.ConnectionFactoryDefinition;
import jakarta.resource.spi.TransactionSupport.TransactionSupportLevel;

/** Declares a resource of each kind, and sends from inside a bean. */
@JMSConnectionFactoryDefinition(
        name = Outbound.POOL_OF_ONE,
        resourceAdapter = "lanner",
        minPoolSize = 0,
        maxPoolSize = 1)
@JMSConnectionFactoryDefinition(name = Outbound.NO_TRANSACTION, resourceAdapter = "lanner", transactional = false)
@JMSConnectionFactoryDefinition(
        name = Outbound.QUEUE_FACTORY,
        interfaceName = "jakarta.jms.QueueConnectionFactory",
        resourceAdapter = "lanner",
        user = "shop",
        password = Queues.PASSWORD,
        properties = "Url=?allowedClasses=dev.lanner.servers.app.*")
@ConnectionFactoryDefinition(
        name = Outbound.LOCAL_TRANSACTION,
        interfaceName = "jakarta.jms.ConnectionFactory",
        resourceAdapter = "lanner",
        transactionSupport = TransactionSupportLevel.LocalTransaction)
@JMSDestinationDefinition(
        name = Outbound.QUEUE,
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "lanner",
        className = "dev.lanner.ra.AdministeredQueue",
        properties = "Name=outbound")
@JMSConnectionFactoryDefinition(
        name = Outbound.TOPIC_FACTORY,
        interfaceName = "jakarta.jms.TopicConnectionFactory",
        resourceAdapter = "lanner",
        clientId = "shop")
@AdministeredObjectDefinition(
        name = Outbound.OTHER_QUEUE,
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "lanner",
        className = "dev.lanner.ra.AdministeredQueue",
        properties = "Name=outbound-other")
@Stateless
public class Outbound {
    public static final String POOL_OF_ONE = "java:app/jms/one";
    public static final String NO_TRANSACTION = "java:app/jms/none";
    public static final String LOCAL_TRANSACTION = "java:app/jms/local";
    public static final String QUEUE_FACTORY = "java:app/jms/classic";
    public static final String TOPIC_FACTORY = "java:app/jms/topics";
    public static final String QUEUE = "java:app/jms/outbound";
    public static final String OTHER_QUEUE = "java:app/jms/outbound-other";

    @Inject
    JMSContext jms;

    @Resource(lookup = QUEUE)
    Queue queue;

    @Resource(authenticationType = Resource.AuthenticationType.APPLICATION)
    ConnectionFactory applicationSignsOn;

    @Resource(authenticationType = Resource.AuthenticationType.CONTAINER)
    ConnectionFactory containerSignsOn;

    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public void sendInNewTransaction(String text) {
        jms.createProducer().send(queue, text);
    }

    public void sendAs(String user) {
        try (JMSContext context = applicationSignsOn.createContext(user, Queues.PASSWORD)) {
            context.createProducer().send(queue, user);
        }
    }

    public void sendAsContainer() {
        try (JMSContext context = containerSignsOn.createContext()) {
            context.createProducer().send(queue, "container");
        }
    }
}
