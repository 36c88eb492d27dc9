package dev.lanner.msmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.core.name.QueueName;
import dev.lanner.manager.QueueManager;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** It is in the API's own package to run the sweeps itself. Each stands for five seconds. */
class IdleLinkTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final QueueManager manager = QueueManager.inMemory();
    private final String url = "lanner://127.0.0.1:" + manager.listen(0).getPort();
    private final Queue<Runnable> sweeps = new ArrayDeque<>();
    private final Link link = new Link(new UrlSource(url), sweeps::add);
    private final MessageQueue orders = new MessageQueue("orders", link);
    private final Link observer = new Link(new UrlSource(url), never -> {});

    @BeforeEach
    void createQueue() {
        try (var queues = new MessageQueues(url)) {
            queues.create("orders");
        }
    }

    @AfterEach
    void close() {
        try (manager) {
            link.close();
            observer.close();
        }
    }

    @Test
    void aConsumerAndItsConnectionCloseAfterThirtyToThirtyFiveSecondsWithoutUse() {
        orders.send("a");
        orders.send("b");
        orders.receive(PATIENCE);
        Client connection = connection();

        pass(30);
        assertThat(connection.isConnected()).isTrue();
        assertThat(consumers()).isOne();

        pass(5);
        assertThat(connection.isConnected()).isFalse();
        await().atMost(PATIENCE).until(() -> consumers() == 0);
        assertThat(sweeps).as("nothing is left running").isEmpty();

        assertThat(orders.receive(PATIENCE).getBody()).isEqualTo("b");
        Client second = connection();
        pass(35);
        assertThat(second.isConnected()).isFalse();
    }

    @Test
    void eachUseKeepsTheConnection() {
        Client connection = connection();
        for (int round = 0; round < 3; round++) {
            pass(30);
            orders.send("a");
        }
        assertThat(connection.isConnected()).isTrue();
    }

    @Test
    void anOpenTransactionIsNotIdle() {
        try (var queues = new MessageQueues(url);
                var transaction = new MessageQueueTransaction()) {
            MessageQueue ledger = queues.create("ledger", true);
            transaction.begin();
            new MessageQueue("ledger", link).send("a", transaction);
            pass(100);
            transaction.commit();

            assertThat(ledger.receive(PATIENCE).getBody()).isEqualTo("a");
        }
    }

    private void pass(int seconds) {
        for (int passed = 0; passed < seconds; passed += 5) {
            sweeps.remove().run();
        }
    }

    private Client connection() {
        return link.call(link.take(orders.handle.name), lane -> lane.client);
    }

    private int consumers() {
        return observer.admin(admin -> admin.describe(QueueName.parse("orders")))
                .consumers();
    }
}
