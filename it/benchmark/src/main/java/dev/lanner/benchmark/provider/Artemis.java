package dev.lanner.benchmark.provider;

import static dev.lanner.benchmark.row.Setting.CONSUMERS;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.LINK;
import static dev.lanner.benchmark.row.Setting.LOAD;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static dev.lanner.benchmark.row.Setting.ROLLBACK;
import static dev.lanner.benchmark.row.Setting.SELECTORS;

import dev.lanner.benchmark.load.Vendor;
import dev.lanner.benchmark.row.Row;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.management.ResourceNames;
import org.apache.activemq.artemis.api.jms.management.JMSManagementHelper;
import org.apache.activemq.artemis.core.config.BridgeConfiguration;
import org.apache.activemq.artemis.core.config.ClusterConnectionConfiguration;
import org.apache.activemq.artemis.core.config.DivertConfiguration;
import org.apache.activemq.artemis.core.config.ha.ReplicaPolicyConfiguration;
import org.apache.activemq.artemis.core.config.ha.ReplicatedPolicyConfiguration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.config.impl.SecurityConfiguration;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.nativo.jlibaio.LibaioContext;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;
import org.apache.activemq.artemis.spi.core.security.jaas.InVMLoginModule;

/** ActiveMQ Artemis, tuned. The properties {@code artemis.*} are for trying other settings. */
public final class Artemis implements Vendor {
    /** A larger message gets a file of its own. This is near the most that the journal's buffer takes. */
    private static final int LARGE_MESSAGE_BYTES = 400 * 1024;

    private static final String CLIENT_OPTIONS =
            "?cacheDestinations=true&producerWindowSize=-1&minLargeMessageSize=" + LARGE_MESSAGE_BYTES;

    /** The default of 3.3 ms would hold one producer to 300 messages a second, however fast the disk is. */
    private static final int FLUSH_TIMER_NS = Integer.getInteger("artemis.timer", 20_000);

    /** What Artemis pairs with its cache of 20,000 ids. */
    private static final int CONFIRMATION_WINDOW_BYTES = Integer.getInteger("artemis.window", 10 * 1024 * 1024);

    private static final int LONE_CONSUMER_WINDOW_BYTES = 16 * 1024 * 1024;
    private static final String IN_VM = "vm://0";
    private static final String EXPIRED = "expired";

    private final Address address;

    public Artemis(Site site, Row row) throws Exception {
        address = row.is(LINK, "cluster") ? new Replicas(site).primary() : site.address(row);
        if (row.is(LINK, "embedded")) {
            start(configuration(site, row).addAcceptorConfiguration("benchmark", IN_VM));
        }
    }

    public static void serve(Site site, Row row) throws Exception {
        Address address = site.address(row);
        Keys keys = address.keys();
        String options = (keys == null ? "" : tls("key", keys.server())) + System.getProperty("artemis.acceptor", "");
        ConfigurationImpl configuration = configuration(site, row)
                .addAcceptorConfiguration("benchmark", "tcp://" + address.hostAndPort() + "?tcpNoDelay=true" + options)
                .setSecurityEnabled(keys != null);
        if (row.is(LINK, "forward")) {
            addBridgeEnd(configuration, site, row);
        } else if (row.is(LINK, "cluster")) {
            addReplication(configuration, new Replicas(site));
        }
        ActiveMQServer broker = start(configuration);
        // Until the backup has caught up, the primary confirms without it.
        while (row.is(LINK, "cluster") && !broker.isReplicaSync()) {
            TimeUnit.MILLISECONDS.sleep(100);
        }
    }

    @Override
    public ActiveMQConnectionFactory factory(Row row) {
        String url = (row.is(LINK, "embedded") ? IN_VM : "tcp://" + address.hostAndPort()) + CLIENT_OPTIONS;
        boolean lone = row.number(CONSUMERS) == 1;
        if (lone && row.is(LOAD, "stream", "backlog", "browse") && !row.is(ROLLBACK)) {
            url += "&consumerWindowSize=" + LONE_CONSUMER_WINDOW_BYTES;
        }
        if (row.is(EXPRESS) && (lone || row.is(SELECTORS))) {
            url += "&preAcknowledge=true"; // A consumer of Lanner's that crashes may lose express messages too.
        }
        url += System.getProperty("artemis.url", "");
        Keys keys = address.keys();
        return keys == null
                ? new ActiveMQConnectionFactory(url)
                : new ActiveMQConnectionFactory(url + tls("trust", keys.trust()), Keys.USER, Keys.PASSWORD);
    }

    @Override
    public void purge(Row row) throws JMSException {
        try (var connection = factory(row).createQueueConnection()) {
            QueueSession session = connection.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
            connection.start();
            Message request = session.createMessage();
            JMSManagementHelper.putOperationInvocation(
                    request, ResourceNames.QUEUE + row.text(QUEUE), "removeAllMessages");
            new QueueRequestor(session, session.createQueue("activemq.management")).request(request);
        }
    }

    @Override
    public boolean browserPauses() {
        return true;
    }

    /** BoringSSL is faster here than the JDK's TLS. */
    private static String tls(String store, Path file) {
        return "&sslEnabled=true&sslProvider=%s&enabledProtocols=%s&%3$sStorePath=%4$s&%3$sStorePassword=%5$s&%3$sStoreType=PKCS12"
                .formatted(System.getProperty("artemis.tls", "OPENSSL"), Keys.PROTOCOL, store, file, Keys.PASSWORD);
    }

    private static ConfigurationImpl configuration(Site site, Row row) {
        boolean libaio = site.provider() == Provider.LIBAIO;
        if (libaio && !LibaioContext.isLoaded()) {
            throw new IllegalStateException("Artemis cannot load libartemis-native-64.so, and would fall back on NIO.");
        }
        var configuration = new ConfigurationImpl();
        configuration.setBrokerInstance(site.store().toFile());
        configuration
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .setJournalType(libaio ? JournalType.ASYNCIO : JournalType.NIO)
                .setJournalBufferTimeout_NIO(FLUSH_TIMER_NS)
                .setJournalBufferTimeout_AIO(FLUSH_TIMER_NS)
                .setPageSyncTimeout(FLUSH_TIMER_NS);
        if (!row.isBare()) {
            configuration.setJournalMinFiles(10).setJournalPoolFiles(40);
            addCopiesAndExpiry(configuration);
        }
        return configuration;
    }

    /** The other providers keep a persistent message that has expired, too. */
    private static void addCopiesAndExpiry(ConfigurationImpl configuration) {
        Stream.of(JOURNALED, COPIES, EXPIRED).forEach(name -> addQueue(configuration, name));
        configuration
                .addAddressSetting(MIXED + "#", new AddressSettings().setExpiryAddress(SimpleString.of(EXPIRED)))
                .addDivertConfiguration(new DivertConfiguration()
                        .setName("divert")
                        .setAddress(JOURNALED)
                        .setForwardingAddress(COPIES));
    }

    private static void addBridgeEnd(ConfigurationImpl configuration, Site site, Row row) throws Exception {
        addQueue(configuration.setPersistIDCache(true), row.text(QUEUE));
        if (site.farPort() != 0) {
            configuration.addConnectorConfiguration(
                    "far", "tcp://" + site.way(row).hostAndPort());
            configuration
                    .getBridgeConfigurations()
                    .add(new BridgeConfiguration()
                            .setName("bridge")
                            .setQueueName(row.text(QUEUE))
                            .setForwardingAddress(row.text(QUEUE))
                            .setStaticConnectors(List.of("far"))
                            .setUseDuplicateDetection(true)
                            .setConfirmationWindowSize(CONFIRMATION_WINDOW_BYTES)
                            .setProducerWindowSize(-1));
        }
    }

    /**
     * The primary confirms once it has flushed and the backup has answered. The backup answers without a flush, and no
     * setting changes that. The two find each other by their ports, without discovery.
     */
    private static void addReplication(ConfigurationImpl configuration, Replicas pair) throws Exception {
        boolean primary = pair.isPrimary();
        configuration
                .addConnectorConfiguration("primary", "tcp://" + pair.primary().hostAndPort())
                .addConnectorConfiguration("backup", "tcp://" + pair.backup().hostAndPort())
                .addClusterConfiguration(new ClusterConnectionConfiguration()
                        .setName("pair")
                        .setConnectorName(primary ? "primary" : "backup")
                        .setStaticConnectors(List.of(primary ? "backup" : "primary")))
                .setHAPolicyConfiguration(
                        primary
                                ? new ReplicatedPolicyConfiguration().setCheckForActiveServer(false)
                                : new ReplicaPolicyConfiguration());
    }

    private static void addQueue(ConfigurationImpl configuration, String name) {
        configuration.addQueueConfiguration(QueueConfiguration.of(name).setRoutingType(RoutingType.ANYCAST));
    }

    private static ActiveMQServer start(ConfigurationImpl configuration) throws Exception {
        var broker = new EmbeddedActiveMQ().setConfiguration(configuration);
        if (configuration.isSecurityEnabled()) {
            var users = new SecurityConfiguration();
            users.addUser(Keys.USER, Keys.PASSWORD);
            users.addRole(Keys.USER, Keys.USER);
            broker.setSecurityManager(new ActiveMQJAASSecurityManager(InVMLoginModule.class.getName(), users));
            var everything =
                    new Role(Keys.USER, true, true, true, true, true, true, true, true, true, true, true, true);
            configuration.putSecurityRoles("#", Set.of(everything));
        }
        return broker.start().getActiveMQServer();
    }
}
