package dev.lanner.benchmark.provider;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.CONSUMERS;
import static dev.lanner.benchmark.row.Setting.DELAYS;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.LINK;
import static dev.lanner.benchmark.row.Setting.LISTENER;
import static dev.lanner.benchmark.row.Setting.OUTSTANDING;
import static dev.lanner.benchmark.row.Setting.PRODUCERS;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.load.Vendor;
import dev.lanner.benchmark.row.Row;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQPrefetchPolicy;
import org.apache.activemq.ActiveMQXAConnectionFactory;
import org.apache.activemq.RedeliveryPolicy;
import org.apache.activemq.ScheduledMessage;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.DestinationInterceptor;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.broker.region.virtual.CompositeQueue;
import org.apache.activemq.broker.region.virtual.VirtualDestination;
import org.apache.activemq.broker.region.virtual.VirtualDestinationInterceptor;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTopic;
import org.apache.activemq.filter.AnyDestination;
import org.apache.activemq.network.NetworkConnector;
import org.apache.activemq.security.AuthorizationEntry;
import org.apache.activemq.security.AuthorizationPlugin;
import org.apache.activemq.security.DefaultAuthorizationMap;
import org.apache.activemq.security.SimpleAuthenticationPlugin;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** ActiveMQ Classic, tuned. The property {@code classic.url} is for trying other settings. */
public final class Classic implements Vendor {
    private static final String WIRE_OPTIONS = "?wireFormat.tightEncodingEnabled=false";
    private static final String CLIENT_OPTIONS = "&jms.watchTopicAdvisories=false&jms.copyMessageOnSend=false";
    private static final String TCP_CLIENT_OPTIONS = "&jms.dispatchAsync=false";

    /** From so many connections, clients use the transport that has no thread for each. */
    private static final int CROWD = 500;

    /** Selectors and browsers see only one page of a queue, so it must exceed the depth. */
    private static final int SEARCHED_PAGE = 200_000;

    private static final int INDEX_PAGES = 10_000;

    private final Site site;

    static {
        System.setProperty("org.apache.activemq.kahaDB.files.skipMetadataUpdate", "true");
        // Without these it makes its ids unique by listening on every interface for a moment.
        System.setProperty("activemq.idgenerator.hostname", "localhost");
        System.setProperty("activemq.idgenerator.localport", "1");
    }

    public Classic(Site site, Row row) throws Exception {
        this.site = site;
        if (row.is(LINK, "embedded")) {
            configure(site, row).start();
        }
    }

    public static void serve(Site site, Row row) throws Exception {
        BrokerService broker = configure(site, row);
        Address address = site.address(row);
        if (row.is(LINK, "forward")) {
            addBridgeEnd(broker, site, row);
        } else if (!row.isBare()) {
            broker.addConnector("nio://" + site.side().hostAndPort() + WIRE_OPTIONS);
        }
        Keys keys = address.keys();
        if (keys == null) {
            broker.addConnector("tcp://" + address.hostAndPort() + WIRE_OPTIONS);
        } else {
            useForTls("key", keys.server());
            broker.setPlugins(loginAndRights());
            broker.addConnector(
                    "ssl://" + address.hostAndPort() + WIRE_OPTIONS + "&transport.enabledProtocols=" + Keys.PROTOCOL);
        }
        broker.start();
    }

    @Override
    public ActiveMQConnectionFactory factory(Row row) {
        return aimed(new ActiveMQConnectionFactory(), row);
    }

    @Override
    public XAConnectionFactory xaFactory(Row row) {
        return aimed(new ActiveMQXAConnectionFactory(), row);
    }

    @Override
    public void purge(Row row) throws JMSException {
        try (var connection = (ActiveMQConnection) factory(row).createConnection()) {
            connection.destroyDestination(new ActiveMQQueue(row.text(QUEUE)));
        }
    }

    @Override
    public void delay(MessageProducer producer, Message message, long delayMs) throws JMSException {
        if (delayMs > 0) {
            message.setLongProperty(ScheduledMessage.AMQ_SCHEDULED_DELAY, delayMs);
        }
    }

    private String url(Row row) {
        if (row.is(LINK, "embedded")) {
            return "vm://localhost?create=false" + CLIENT_OPTIONS;
        }
        boolean secure = row.is(LINK, "tls");
        boolean crowd = !secure && row.number(PRODUCERS) + row.number(CONSUMERS) >= CROWD;
        Address address = crowd ? site.side() : site.address(row);
        return (secure ? "ssl://" : "tcp://")
                + address.hostAndPort()
                + WIRE_OPTIONS
                + CLIENT_OPTIONS
                + TCP_CLIENT_OPTIONS;
    }

    private <T extends ActiveMQConnectionFactory> T aimed(T factory, Row row) {
        // Lanner acknowledges express messages in batches too. Within one JVM that makes Classic's stream stall.
        factory.setOptimizeAcknowledge(row.is(EXPRESS) && !row.is(LINK, "embedded"));
        // A listener on the connection's own thread would wait forever for the answer to its commit.
        factory.setAlwaysSessionAsync(row.is(LINK, "embedded") || (row.is(LISTENER) && row.number(BATCH) > 0));
        factory.setTrustedPackages(List.of("java.lang", "java.util"));
        factory.getPrefetchPolicy().setDurableTopicPrefetch(ActiveMQPrefetchPolicy.DEFAULT_QUEUE_PREFETCH);
        RedeliveryPolicy redelivery = factory.getRedeliveryPolicy();
        redelivery.setInitialRedeliveryDelay(0);
        redelivery.setRedeliveryDelay(0);
        factory.setBrokerURL(url(row) + System.getProperty("classic.url", ""));
        Keys keys = site.address(row).keys();
        if (keys != null) {
            useForTls("trust", keys.trust());
            factory.setUserName(Keys.USER);
            factory.setPassword(Keys.PASSWORD);
        }
        return factory;
    }

    /** A static bridge needs neither advisories nor discovery. */
    private static void addBridgeEnd(BrokerService broker, Site site, Row row) throws Exception {
        boolean near = site.farPort() != 0;
        broker.setBrokerName(near ? "near" : "far");
        if (near) {
            NetworkConnector bridge =
                    broker.addNetworkConnector("static:(tcp://" + site.way(row).hostAndPort() + WIRE_OPTIONS + ")");
            bridge.setStaticBridge(true);
            bridge.addStaticallyIncludedDestination(new ActiveMQQueue(row.text(QUEUE)));
            bridge.setPrefetchSize(row.number(OUTSTANDING));
        }
    }

    /** The JVM's default context is made once, so new connections can resume a TLS session. */
    private static void useForTls(String store, Path file) {
        System.setProperty("javax.net.ssl." + store + "Store", file.toString());
        System.setProperty("javax.net.ssl." + store + "StorePassword", Keys.PASSWORD);
    }

    private static BrokerPlugin[] loginAndRights() {
        Principal group = () -> Keys.USER;
        var everything = new AuthorizationEntry();
        everything.setDestination(
                new AnyDestination(new ActiveMQDestination[] {new ActiveMQQueue(">"), new ActiveMQTopic(">")}));
        everything.setReadACLs(Set.of(group));
        everything.setWriteACLs(Set.of(group));
        everything.setAdminACLs(Set.of(group));
        var users = new SimpleAuthenticationPlugin();
        users.setUserPasswords(Map.of(Keys.USER, Keys.PASSWORD));
        users.setUserGroups(Map.of(Keys.USER, Set.of(group)));
        return new BrokerPlugin[] {users, new AuthorizationPlugin(new DefaultAuthorizationMap(List.of(everything)))};
    }

    private static BrokerService configure(Site site, Row row) throws IOException {
        var store = new KahaDBPersistenceAdapter();
        store.setDirectory(site.store().resolve("kahadb").toFile());
        store.setPreallocationStrategy("zeros");
        store.setPreallocationScope("entire_journal_async");
        store.setConcurrentStoreAndDispatchQueues(false); // Or it may confirm a message that it never writes.
        store.setIndexWriteBatchSize(INDEX_PAGES);

        var broker = new BrokerService();
        broker.setDataDirectoryFile(site.store().toFile());
        broker.setPersistenceAdapter(store);
        broker.setDestinationPolicy(policies());
        broker.setUseJmx(false);
        broker.setAdvisorySupport(false);
        broker.setUseShutdownHook(false);
        broker.setSchedulerSupport(row.is(DELAYS)); // It reads the properties of every message.
        if (!row.isBare()) {
            broker.setDestinationInterceptors(new DestinationInterceptor[] {copies()});
        }
        return broker;
    }

    private static PolicyMap policies() {
        PolicyEntry searched = policy();
        searched.setMaxPageSize(SEARCHED_PAGE);
        searched.setMaxBrowsePageSize(SEARCHED_PAGE);
        PolicyEntry mixed = policy();
        mixed.setPrioritizedMessages(true);
        var policies = new PolicyMap();
        policies.setDefaultEntry(policy());
        policies.put(new ActiveMQQueue(SEARCHED + ">"), searched);
        policies.put(new ActiveMQQueue(MIXED + ">"), mixed);
        return policies;
    }

    /** Messages still expire when they are dispatched. */
    private static PolicyEntry policy() {
        var policy = new PolicyEntry();
        policy.setOptimizedDispatch(true);
        policy.setExpireMessagesPeriod(0);
        return policy;
    }

    private static DestinationInterceptor copies() {
        var journaled = new CompositeQueue();
        journaled.setName(JOURNALED);
        journaled.setForwardOnly(false);
        journaled.setForwardTo(List.of(new ActiveMQQueue(COPIES)));
        var interceptor = new VirtualDestinationInterceptor();
        interceptor.setVirtualDestinations(new VirtualDestination[] {journaled});
        return interceptor;
    }
}
