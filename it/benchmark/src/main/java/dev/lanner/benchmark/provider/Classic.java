package dev.lanner.benchmark.provider;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQPrefetchPolicy;
import org.apache.activemq.ActiveMQXAConnectionFactory;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTopic;
import org.apache.activemq.filter.AnyDestination;
import org.apache.activemq.security.AuthorizationEntry;
import org.apache.activemq.security.AuthorizationPlugin;
import org.apache.activemq.security.DefaultAuthorizationMap;
import org.apache.activemq.security.SimpleAuthenticationPlugin;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** ActiveMQ Classic, tuned. */
public final class Classic {
    private static final String WIRE_OPTIONS = "?wireFormat.tightEncodingEnabled=false";
    private static final String CLIENT_OPTIONS = "&jms.watchTopicAdvisories=false&jms.copyMessageOnSend=false";
    private static final String TCP_CLIENT_OPTIONS = "&jms.alwaysSessionAsync=false&jms.dispatchAsync=false";

    static {
        System.setProperty("org.apache.activemq.kahaDB.files.skipMetadataUpdate", "true");
        // Without these it makes its ids unique by listening on every interface for a moment.
        System.setProperty("activemq.idgenerator.hostname", "localhost");
        System.setProperty("activemq.idgenerator.localport", "1");
    }

    private Classic() {}

    /** Selectors see only one page of a queue, so the page must exceed the depth that they search, if any. */
    public static void serve(Path folder, Address address, int searchedDepth) throws Exception {
        var policy = new PolicyEntry();
        if (searchedDepth > 0) {
            policy.setMaxPageSize(2 * searchedDepth);
        }
        BrokerService broker = configure(folder, policy);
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

    public static ConnectionFactory connect(Address address) {
        return aimed(new ActiveMQConnectionFactory(), address);
    }

    public static XAConnectionFactory connectXa(Address address) {
        return aimed(new ActiveMQXAConnectionFactory(), address);
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        configure(folder, new PolicyEntry()).start();
        return new ActiveMQConnectionFactory("vm://localhost?create=false" + CLIENT_OPTIONS);
    }

    private static <T extends ActiveMQConnectionFactory> T aimed(T factory, Address address) {
        Keys keys = address.keys();
        String scheme = keys == null ? "tcp://" : "ssl://";
        factory.setBrokerURL(scheme + address.hostAndPort() + WIRE_OPTIONS + CLIENT_OPTIONS + TCP_CLIENT_OPTIONS);
        factory.getPrefetchPolicy().setDurableTopicPrefetch(ActiveMQPrefetchPolicy.DEFAULT_QUEUE_PREFETCH);
        if (keys != null) {
            useForTls("trust", keys.trust());
            factory.setUserName(Keys.USER);
            factory.setPassword(Keys.PASSWORD);
        }
        return factory;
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

    private static BrokerService configure(Path folder, PolicyEntry policy) throws IOException {
        var store = new KahaDBPersistenceAdapter();
        store.setDirectory(folder.resolve("kahadb").toFile());
        store.setPreallocationStrategy("zeros");
        store.setPreallocationScope("entire_journal_async");
        store.setConcurrentStoreAndDispatchQueues(false); // Or it may confirm a message that it never writes.

        policy.setOptimizedDispatch(true);
        var policies = new PolicyMap();
        policies.setDefaultEntry(policy);

        var broker = new BrokerService();
        broker.setDataDirectoryFile(folder.toFile());
        broker.setPersistenceAdapter(store);
        broker.setDestinationPolicy(policies);
        broker.setUseJmx(false);
        broker.setAdvisorySupport(false);
        return broker;
    }
}
