package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueErrorCode.ACCESS_DENIED;
import static dev.lanner.msmq.MessageQueueErrorCode.MACHINE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.REMOTE_MACHINE_NOT_AVAILABLE;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueTransactionType.NONE;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.conformance.Narayana;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.MessageType;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The fixture's queue manager is the shop. Its peer and directory, hq, has queues of the same names. */
class ApiPeersTest extends ApiFixture {
    private QueueManager hqManager;
    private String hqUrl;
    private MessageQueues hq;
    private Client shop;

    @BeforeEach
    void addHeadOffice() {
        hqManager = closeLater(QueueManager.inMemory());
        hqUrl = "lanner://127.0.0.1:" + hqManager.listen(0).getPort();
        try (Client client = connect(hqUrl)) {
            client.peers().setName("hq");
        }
        closeLater(queues); // Its links to hq close while hq can still answer.
        hq = closeLater(new MessageQueues(hqUrl));
        hq.create("orders");
        hq.create("ledger", true);
        shop = connect(url);
        shop.peers().setName("shop");
        shop.peers().set(new PeerSettings("hq", hqUrl, "", List.of(), true), Login.NONE);
    }

    @Test
    void sendsNeedNoLinkAndATransactionArrivesWhole() {
        shop.peers().setOnline(false);
        shop.peers().set(PeerSettings.at("hq", ""), Login.NONE);
        queues.open("orders@hq").send("plain");
        queues.open("FormatName:DIRECT=OS:hq\\private$\\ledger").send("single", SINGLE);
        MessageQueueTransaction transaction = begin();
        queues.open("ledger@hq").send("aborted", transaction);
        transaction.abort();
        transaction.begin();
        queues.open("ledger@hq").send("first", transaction);
        ledger.send("local", transaction);
        queues.open("ledger@hq").send("last", transaction);
        transaction.commit();
        assertThat(texts(queues.open("outgoing:hq/ledger"))).containsExactly("single", "first", "last");
        assertFails(() -> queues.open("orders@hq").peek(ZERO), MACHINE_NOT_FOUND, "no URL");

        shop.peers().set(PeerSettings.at("hq", hqUrl), Login.NONE);
        shop.peers().setOnline(true);
        assertThat(text(hq.open("orders").receive(PATIENCE))).isEqualTo("plain");
        await().until(() -> hq.open("ledger").getMessageCount() == 3);
        assertThat(hq.open("ledger").getAllMessages())
                .extracting(each -> text(each) + " " + each.isFirstInTransaction() + " " + each.isLastInTransaction())
                .containsExactly("single true true", "first true false", "last false true");
    }

    @Test
    void repliesReceiptsAndReportsComeBack() {
        Message request = new Message("question");
        request.setResponseQueue(orders);
        request.setAdministrationQueue(queues.create("receipts"));
        request.setAcknowledgeType(AcknowledgeTypes.FULL_RECEIVE);
        request.setUseTracing(true);
        queues.open("orders@hq").send(request);

        Message arrived = hq.open("orders").receive(PATIENCE);
        assertThat(arrived.isUseTracing()).isTrue();
        assertThat(arrived.getSourceMachine()).isEqualTo(hq.getMachineId("shop"));
        assertThat(arrived.getAdministrationQueue().getPath()).isEqualTo("shop\\private$\\receipts");
        arrived.getResponseQueue().send("answer");

        assertThat(text(orders.receive(PATIENCE))).isEqualTo("answer");
        assertThat(queues.open("receipts").receive(PATIENCE).getAcknowledgment())
                .isEqualTo(Acknowledgment.RECEIVE);
        Message report = queues.open("system$;trace").receiveByCorrelationId(request.getId(), PATIENCE);
        assertThat(report.getMessageType()).isEqualTo(MessageType.REPORT);
        assertThat(report.getAcknowledgment()).isEqualTo(Acknowledgment.NONE);
        assertThat(report.getLabel()).contains("sent from shop to hq");
    }

    @Test
    void whatThePeerRefusesIsADeadLetterWithItsClass() {
        MessageQueue dead = queues.open(".\\Deadletter$");
        queues.open("missing@hq").send("a");
        assertThat(dead.receive(PATIENCE).getAcknowledgment()).isEqualTo(Acknowledgment.BAD_DESTINATION_QUEUE);
        queues.open("ledger@hq").send("b");
        assertThat(dead.receive(PATIENCE).getAcknowledgment()).isEqualTo(Acknowledgment.NOT_TRANSACTIONAL_MESSAGE);
        queues.open("orders@hq").send("c", SINGLE);
        assertThat(queues.open(".\\XactDeadletter$").receive(PATIENCE).getAcknowledgment())
                .isEqualTo(Acknowledgment.NOT_TRANSACTIONAL_QUEUE);
    }

    @Test
    void aRemoteQueueIsReadByNameAndNamesInItsMessagesKeepTheirMeaning() throws Exception {
        fill(orders, "local");
        Message message = new Message("a");
        message.setResponseQueue(hq.create("replies"));
        hq.open("orders").send(message);
        fill(hq.open("orders"), "b", "c");
        MessageQueue remote = queues.open("orders@hq");

        assertThat(texts(remote)).containsExactly("a", "b", "c");
        assertThat(remote.getMessageCount()).isEqualTo(3);
        remote.move(remote.getAllMessages().get(2).getLookupId(), remote.getSubqueue("later"));
        assertThat(texts(hq.open("orders;later"))).containsExactly("c");
        Message first = remote.receiveById(remote.peek(ZERO).getId());
        assertThat(first.getDestinationQueue().getMachineName()).isEqualTo("hq");
        first.getResponseQueue().send("answer");
        assertThat(text(hq.open("replies").receive(PATIENCE))).isEqualTo("answer");

        var heard = new CompletableFuture<String>();
        closeLater(remote.listen(each -> heard.complete(text(each))));
        assertThat(result(heard)).isEqualTo("b");
        assertThat(texts(orders)).containsExactly("local");
    }

    @Test
    void aRemoteReceiveJoinsOnlyATransactionThatStaysOnItsQueueManager() throws Exception {
        fill(hq.open("ledger"), "a");
        MessageQueue remote = queues.open("ledger@hq");
        MessageQueueTransaction transaction = begin();
        assertThat(text(remote.receive(ZERO, transaction))).isEqualTo("a");
        assertFails(() -> ledger.send("b", transaction), TRANSACTION_USAGE, "another queue manager");
        transaction.abort();

        transaction.begin();
        ledger.send("b", transaction);
        assertFails(() -> remote.receive(ZERO, transaction), TRANSACTION_USAGE, "another queue manager");
        transaction.abort();

        MessageQueue managed =
                closeLater(new MessageQueues(Narayana.JTA.manage(url, factory))).open("ledger@hq");
        Narayana.JTA.transactions().begin();
        try {
            assertFails(() -> managed.receive(ZERO), TRANSACTION_USAGE, "JTA");
            assertThat(text(managed.receive(PATIENCE, NONE))).isEqualTo("a");
        } finally {
            Narayana.JTA.transactions().rollback();
        }
        fill(hq.open("ledger"), "c");
        assertThat(text(managed.receive(PATIENCE))).isEqualTo("c");
    }

    @Test
    void aRemoteReadLogsInAsTheReaderAndOnlyAtThePeer() {
        fill(hq.open("orders"), "a");
        shop.peers().set(PeerSettings.at("depot", hqUrl), Login.NONE);
        assertFails(() -> queues.open("orders@depot").receive(ZERO), MACHINE_NOT_FOUND, "is 'hq', not 'depot'");

        connect(hqUrl).security().addUser("ann", PasswordHash.of("ann's words", 1), true);
        assertFails(() -> queues.open("orders@hq").receive(ZERO), ACCESS_DENIED, "login");
        var asAnn = closeLater(new LannerConnectionFactory(url));
        asAnn.setUserName("ann");
        asAnn.setPassword("ann's words");
        assertThat(text(closeLater(new MessageQueues(asAnn)).open("orders@hq").receive(ZERO)))
                .isEqualTo("a");
    }

    @Test
    void theDirectoryAnswersWhileItIsDown() {
        UUID category = UUID.randomUUID();
        queues.create(".\\stock");
        MessageQueue sales = hq.create(".\\sales", true);
        sales.setCategory(category);
        sales.setLabel("Sales");
        String formatName = sales.getFormatName();
        UUID id = hq.getMachineId(".");
        await().until(() -> !queues.getPublicQueuesByLabel("sales").isEmpty());
        await().until(() -> hq.exists("shop\\stock"));
        assertThat(hq.exists("shop\\other")).isFalse();
        try (var once = new MessageQueues(url)) {
            assertThat(once.exists("orders@hq")).isTrue();
            assertThat(once.exists("hq\\other")).isFalse();
            assertThat(paths(once.getPrivateQueuesByMachine("hq")))
                    .containsExactly("hq\\private$\\ledger", "hq\\private$\\orders");
        }
        hq.close();
        hqManager.close();

        assertThat(paths(queues.getPublicQueues())).containsExactly("hq\\sales", ".\\stock");
        assertThat(paths(queues.getPublicQueuesByMachine("HQ"))).containsExactly("hq\\sales");
        assertThat(paths(queues.getPublicQueuesByMachine("."))).containsExactly(".\\stock");
        assertThat(queues.getMachineId("hq")).isEqualTo(id);
        MessageQueue found = queues.getPublicQueuesByCategory(category).get(0);
        assertThat(found.isTransactional()).isTrue();
        assertThat(found.getFormatName()).isEqualTo(formatName);
        assertThat(queues.open("FormatName:" + formatName).getLabel()).isEqualTo("Sales");
        assertThat(queues.open("Label:Sales").getQueueName()).isEqualTo("sales");
        found.send("waits", SINGLE);
        assertThat(paths(queues.getPrivateQueues())).containsExactly(".\\private$\\ledger", ".\\private$\\orders");
        assertFails(() -> found.peek(ZERO), REMOTE_MACHINE_NOT_AVAILABLE);
    }

    @Test
    void aJmsConsumerIsToldToConnectThere() {
        JMSContext jms = closeLater(factory.createContext());
        assertThatThrownBy(() -> jms.createConsumer(jms.createQueue("orders@hq")))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("is on 'hq', so this connection can only send to it");
    }

    private Client connect(String to) {
        return closeLater(closeLater(new Connector(LannerUrl.parse(to))).connect());
    }

    private static List<String> paths(List<MessageQueue> found) {
        return found.stream().map(MessageQueue::getPath).toList();
    }
}
