package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_ENLIST;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueErrorCode.UNSUPPORTED_OPERATION;
import static dev.lanner.msmq.MessageQueueTransactionType.AUTOMATIC;
import static dev.lanner.msmq.MessageQueueTransactionType.NONE;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.conformance.Narayana;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.jms.ContainerConnection;
import dev.lanner.jms.message.Messages;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.ConnectionFactory;
import jakarta.transaction.Status;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.jms.connection.CachingConnectionFactory;

class ApiFactoriesTest extends ApiFixture {
    /** A container's pool of one session, whose transaction the test begins and ends. */
    private final class Pool implements ContainerConnection.Lender {
        final Client client =
                closeLater(closeLater(new Connector(LannerUrl.parse(url))).connect());
        final ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC);
        int lent;

        ConnectionFactory factory() {
            client.start();
            return (ConnectionFactory) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {ConnectionFactory.class},
                    (self, method, arguments) -> {
                        if (!method.getName().equals("createConnection")) {
                            return method.invoke(this, arguments);
                        }
                        lent++;
                        return new ContainerConnection(client, Messages.allowing(""), null, this);
                    });
        }

        @Override
        public ClientSession session() {
            return session;
        }

        @Override
        public boolean enlist() {
            return session.isInTransaction();
        }

        @Override
        public void closed(ContainerConnection connection) {
            connection.invalidate();
            lent--;
        }

        @Override
        public void failed(LannerException failure) {}
    }

    @Test
    void worksThroughAPlainFactoryAndThroughWrappers() {
        var caching = new CachingConnectionFactory(factory);
        closeLater(caching::destroy);
        var pooled = new JmsPoolConnectionFactory();
        pooled.setConnectionFactory(factory);
        closeLater(pooled::stop);

        for (ConnectionFactory each : List.of(factory, caching, pooled)) {
            try (MessageQueue queue = new MessageQueue("orders", each)) {
                queue.send("a", AUTOMATIC);
                assertThat(text(queue.receive(PATIENCE))).isEqualTo("a");
            }
        }
    }

    @Test
    void joinsTheThreadsJtaTransaction() throws Exception {
        var transactions = Narayana.JTA.transactions();
        MessageQueues managed = closeLater(new MessageQueues(Narayana.JTA.manage(url, factory)));
        MessageQueue both = managed.open("both");
        admin.create(QueueName.parse("both"), QueueSettings.DEFAULT);
        fill(ledger, "a");

        transactions.begin();
        both.send(managed.open("ledger").receive(ZERO));
        both.send("outside", NONE);
        managed.open("ledger").send("single", SINGLE);
        managed.open("orders").send("not transactional");
        assertFails(() -> managed.open("orders").send("refused", AUTOMATIC), TRANSACTION_USAGE);
        transactions.rollback();
        assertThat(texts(ledger)).containsExactly("a", "single");
        assertThat(texts(both)).containsExactly("outside");
        assertThat(texts(orders)).containsExactly("not transactional");

        transactions.begin();
        both.send(managed.open("ledger").receive(ZERO, AUTOMATIC), AUTOMATIC);
        both.send("b");
        managed.open("ledger").reject(managed.open("ledger").receive(ZERO), AUTOMATIC);
        assertThat(texts(both)).containsExactly("outside");
        transactions.commit();
        assertThat(texts(both)).containsExactly("outside", "a", "b");
        assertThat(ledger.getMessageCount()).isZero();
        assertThat(texts(queues.open(".\\XactDeadletter$"))).containsExactly("single");
        assertThat(text(both.receive(ZERO))).isEqualTo("outside");
    }

    @Test
    void nothingEscapesAJtaTransactionThatHasTimedOut() throws Exception {
        var transactions = Narayana.JTA.transactions();
        admin.create(QueueName.parse("both"), QueueSettings.DEFAULT);
        MessageQueue both =
                closeLater(new MessageQueues(Narayana.JTA.manage(url, factory))).open("both");

        transactions.setTransactionTimeout(1);
        transactions.begin();
        try {
            both.send("a");
            await().pollInSameThread().until(() -> transactions.getStatus() == Status.STATUS_ROLLEDBACK);
            assertFails(() -> both.send("b"), TRANSACTION_ENLIST);
        } finally {
            transactions.setTransactionTimeout(0);
            transactions.rollback();
        }
        assertThat(texts(both)).isEmpty();
    }

    @Test
    void inAContainerEachCallBorrowsFromThePoolAndJoinsItsTransaction() {
        Pool pool = new Pool();
        ConnectionFactory container = pool.factory();
        MessageQueue queue = new MessageQueue("ledger", container);
        fill(ledger, "a");

        pool.session.begin();
        queue.send(text(queue.receive(ZERO)) + " again");
        new MessageQueue("orders", container).send("outside", NONE);
        assertThat(pool.lent).isZero();
        await().until(() -> consumers("ledger") == 0);
        pool.session.rollback();
        assertThat(texts(queue)).containsExactly("a");
        assertThat(texts(orders)).containsExactly("outside");

        pool.session.begin();
        queue.send(text(queue.receive(ZERO)) + " again");
        pool.session.commit();
        assertThat(texts(queue)).containsExactly("a again");
        assertFails(() -> queue.listen(message -> {}), UNSUPPORTED_OPERATION, "message-driven bean");
        assertFails(() -> queue.receiveAsync(ZERO).join(), UNSUPPORTED_OPERATION);
        assertThat(pool.lent).isZero();
    }
}
