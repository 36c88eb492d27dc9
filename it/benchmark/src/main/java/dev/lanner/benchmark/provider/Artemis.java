package dev.lanner.benchmark.provider;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** ActiveMQ Artemis, tuned. */
public final class Artemis {
    private static final String CLIENT_OPTIONS = "?cacheDestinations=true&producerWindowSize=-1";

    /** The default of 3.3 ms would hold one producer to 300 messages a second, however fast the disk is. */
    private static final int FLUSH_TIMER_NS = 20_000;

    private Artemis() {}

    public static void serve(Path folder, int port) throws Exception {
        start(folder, "tcp://127.0.0.1:" + port);
    }

    public static ConnectionFactory connect(int port) {
        return new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port + CLIENT_OPTIONS);
    }

    public static XAConnectionFactory connectXa(int port) {
        return (XAConnectionFactory) connect(port);
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        start(folder, "vm://0");
        return new ActiveMQConnectionFactory("vm://0" + CLIENT_OPTIONS);
    }

    private static void start(Path folder, String address) throws Exception {
        var configuration = new ConfigurationImpl();
        configuration.setBrokerInstance(folder.toFile());
        configuration
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.NIO)
                .setJournalBufferTimeout_NIO(FLUSH_TIMER_NS)
                .setPageSyncTimeout(FLUSH_TIMER_NS)
                .setJournalMinFiles(10)
                .setJournalPoolFiles(40)
                .addAcceptorConfiguration("benchmark", address);
        new EmbeddedActiveMQ().setConfiguration(configuration).start();
    }
}
