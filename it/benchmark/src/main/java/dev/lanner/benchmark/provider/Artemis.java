package dev.lanner.benchmark.provider;

import dev.lanner.benchmark.load.Forwarded;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.BridgeConfiguration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.config.impl.SecurityConfiguration;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;
import org.apache.activemq.artemis.spi.core.security.jaas.InVMLoginModule;
import org.jspecify.annotations.Nullable;

/** ActiveMQ Artemis, tuned. */
public final class Artemis {
    private static final String CLIENT_OPTIONS = "?cacheDestinations=true&producerWindowSize=-1";

    /** The default of 3.3 ms would hold one producer to 300 messages a second, however fast the disk is. */
    private static final int FLUSH_TIMER_NS = 20_000;

    /** What Artemis pairs with its cache of 20,000 ids. */
    private static final int CONFIRMATION_WINDOW_BYTES = 10 * 1024 * 1024;

    private Artemis() {}

    public static void serve(Path folder, Address address) throws Exception {
        Keys keys = address.keys();
        String tls = keys == null ? "" : "?" + tls("key", keys.server());
        start(new ConfigurationImpl(), folder, "tcp://" + address.hostAndPort() + tls, keys != null);
    }

    /** One end of a core bridge: the near one if it is given the way to the other. */
    public static void serveBridged(Path folder, Address address, @Nullable Address way) throws Exception {
        var configuration = new ConfigurationImpl();
        configuration
                .setPersistIDCache(true)
                .addQueueConfiguration(QueueConfiguration.of(Forwarded.QUEUE).setRoutingType(RoutingType.ANYCAST));
        if (way != null) {
            configuration.addConnectorConfiguration("far", "tcp://" + way.hostAndPort());
            configuration
                    .getBridgeConfigurations()
                    .add(new BridgeConfiguration()
                            .setName("bridge")
                            .setQueueName(Forwarded.QUEUE)
                            .setForwardingAddress(Forwarded.QUEUE)
                            .setStaticConnectors(List.of("far"))
                            .setUseDuplicateDetection(true)
                            .setConfirmationWindowSize(Integer.getInteger("artemis.window", CONFIRMATION_WINDOW_BYTES))
                            .setProducerWindowSize(-1));
        }
        start(configuration, folder, "tcp://" + address.hostAndPort(), false);
    }

    public static ConnectionFactory connect(Address address) {
        String url = "tcp://" + address.hostAndPort() + CLIENT_OPTIONS;
        Keys keys = address.keys();
        return keys == null
                ? new ActiveMQConnectionFactory(url)
                : new ActiveMQConnectionFactory(url + "&" + tls("trust", keys.trust()), Keys.USER, Keys.PASSWORD);
    }

    public static XAConnectionFactory connectXa(Address address) {
        return (XAConnectionFactory) connect(address);
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        start(new ConfigurationImpl(), folder, "vm://0", false);
        return new ActiveMQConnectionFactory("vm://0" + CLIENT_OPTIONS);
    }

    private static String tls(String store, Path file) {
        return "sslEnabled=true&sslProvider=%s&enabledProtocols=%s&%3$sStorePath=%4$s&%3$sStorePassword=%5$s&%3$sStoreType=PKCS12"
                .formatted(System.getProperty("artemis.tls", "JDK"), Keys.PROTOCOL, store, file, Keys.PASSWORD);
    }

    private static void start(ConfigurationImpl configuration, Path folder, String address, boolean secure)
            throws Exception {
        configuration.setBrokerInstance(folder.toFile());
        configuration
                .setSecurityEnabled(secure)
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.NIO)
                .setJournalBufferTimeout_NIO(FLUSH_TIMER_NS)
                .setPageSyncTimeout(FLUSH_TIMER_NS)
                .setJournalMinFiles(10)
                .setJournalPoolFiles(40)
                .addAcceptorConfiguration("benchmark", address);
        var broker = new EmbeddedActiveMQ().setConfiguration(configuration);
        if (secure) {
            var users = new SecurityConfiguration();
            users.addUser(Keys.USER, Keys.PASSWORD);
            users.addRole(Keys.USER, Keys.USER);
            broker.setSecurityManager(new ActiveMQJAASSecurityManager(InVMLoginModule.class.getName(), users));
            var everything =
                    new Role(Keys.USER, true, true, true, true, true, true, true, true, true, true, true, true);
            configuration.putSecurityRoles("#", Set.of(everything));
        }
        broker.start();
    }
}
