package dev.lanner.benchmark.provider;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQXAConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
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
    public static void serve(Path folder, int port, int searchedDepth) throws Exception {
        var policy = new PolicyEntry();
        if (searchedDepth > 0) {
            policy.setMaxPageSize(2 * searchedDepth);
        }
        BrokerService broker = configure(folder, policy);
        broker.addConnector("tcp://127.0.0.1:" + port + WIRE_OPTIONS);
        broker.start();
    }

    public static ConnectionFactory connect(int port) {
        return new ActiveMQConnectionFactory(url(port));
    }

    public static XAConnectionFactory connectXa(int port) {
        return new ActiveMQXAConnectionFactory(url(port));
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        configure(folder, new PolicyEntry()).start();
        return new ActiveMQConnectionFactory("vm://localhost?create=false" + CLIENT_OPTIONS);
    }

    private static String url(int port) {
        return "tcp://127.0.0.1:" + port + WIRE_OPTIONS + CLIENT_OPTIONS + TCP_CLIENT_OPTIONS;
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
