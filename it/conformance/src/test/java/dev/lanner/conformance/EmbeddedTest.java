package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedTest extends Fixture {
    @Test
    void factoryForATestKeepsWhatOthersSendBeforeItsFirstConnection() throws Exception {
        factory = closeLater(LannerConnectionFactory.inMemory());
        try (var other = new LannerConnectionFactory(factory.getUrl());
                JMSContext context = other.createContext()) {
            context.createProducer().send(ORDERS, "a");
        }
        assertThat(drain()).containsExactly("a");
    }

    @TempDir
    Path folder;

    @Test
    void persistentMessagesOutliveTheFactoryAndExpressOnesDoNot() throws Exception {
        String embedded = "lanner:embedded:" + folder + "?createQueues=true";
        factory = factory(embedded);
        send("a", "b");
        send(ORDERS, DeliveryMode.NON_PERSISTENT, List.of("express"));
        try (JMSContext context = factory.createContext()) {
            assertThat(context.createConsumer(ORDERS).receiveBodyNoWait(String.class))
                    .isEqualTo("a");
        }
        factory.close();
        QueueManager.open(folder).close(); // The folder is free again.

        factory = factory(embedded);
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void factoriesShareAQueueManagerUntilTheLastIsClosed() throws Exception {
        String memory = "lanner:memory:" + UUID.randomUUID() + "?createQueues=true";
        factory = factory(memory);
        send("a", "b");
        LannerConnectionFactory second = factory(memory);
        try (JMSContext context = second.createContext()) {
            factory.close();
            assertThat(context.createConsumer(ORDERS).receiveBodyNoWait(String.class))
                    .isEqualTo("a");
        }
        second.close();
        assertIllegalState(second::createConnection);

        factory = factory(memory);
        assertThat(drain()).isEmpty();
    }

    @Test
    void connectionEndsWithItsEmbeddedQueueManager() throws Exception {
        factory = factory("lanner:embedded:" + folder + "?createQueues=true");
        MessageConsumer consumer = session(Session.AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        var receive = start(() -> consumer.receive()).blocked();
        factory.close();
        assertFailure(receive.failure(), jakarta.jms.IllegalStateException.class, ErrorCode.CLOSED);
    }

    @Test
    void folderInUseIsRefused() {
        closeLater(QueueManager.open(folder));
        assertFails(factory("lanner:embedded:" + folder)::createConnection, JMSException.class, ErrorCode.STORE_LOCKED);
    }
}
