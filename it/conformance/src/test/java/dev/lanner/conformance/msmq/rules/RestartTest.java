package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueues;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartTest {
    @TempDir
    Path folder;

    private QueueManager manager;
    private int port;
    private MessageQueues queues;

    @BeforeEach
    void start() {
        manager = QueueManager.open(folder);
        port = manager.listen(0).getPort();
        queues = new MessageQueues("lanner://127.0.0.1:" + port);
    }

    @AfterEach
    void stop() {
        try {
            queues.close();
        } finally {
            manager.close();
        }
    }

    @Test
    void anExpressMessageOutlastsItsSenderButNotTheQueueManager() {
        MessageQueue orders = queues.create("orders");
        try (var sender = new MessageQueues("lanner://127.0.0.1:" + port)) {
            MessageQueue queue = sender.open("orders");
            queue.send("recoverable");
            queue.getDefaultPropertiesToSend().setRecoverable(false);
            queue.send("express");
        }
        assertThat(orders.getMessageCount()).isEqualTo(2);

        restart();

        assertThat(orders.stream().<Object>map(Message::getBody)).containsExactly("recoverable");
        assertThat(queues.open(".\\Deadletter$").getMessageCount()).isZero();
    }

    @Test
    void aTransactionalMessageIsRecoverableWhateverItsSenderSet() {
        MessageQueue ledger = queues.create("ledger", true);
        ledger.getDefaultPropertiesToSend().setRecoverable(false);
        ledger.send("a", SINGLE);

        restart();

        assertThat(ledger.receive(ZERO).isRecoverable()).isTrue();
    }

    @Test
    void identitiesLastAndCountersGoOnRising() {
        MessageQueue orders = queues.create("orders");
        UUID machine = queues.getMachineId(".");
        String formatName = orders.getFormatName();
        orders.send("a");
        Message before = orders.peek(ZERO);

        restart();

        assertThat(queues.getMachineId(".")).isEqualTo(machine);
        assertThat(orders.receiveByLookupId(before.getLookupId()).getId()).isEqualTo(before.getId());
        try (var sender = new MessageQueues("lanner://127.0.0.1:" + port)) {
            sender.open("FormatName:" + formatName).send("b");
        }
        Message after = orders.receive(ZERO);
        assertThat(after.getLookupId()).isGreaterThan(before.getLookupId());
        assertThat(counter(after)).isGreaterThan(counter(before));
    }

    @Test
    void abortAndMoveCountsAreDurable() {
        MessageQueue ledger = queues.create("ledger", true);
        MessageQueue later = ledger.getSubqueue("later");
        ledger.send("a", SINGLE);
        ledger.move(ledger.peek(ZERO).getLookupId(), later);
        try (var transaction = new MessageQueueTransaction()) {
            transaction.begin();
            later.receive(ZERO, transaction);
        }

        restart();

        Message message = later.peek(ZERO);
        assertThat(message.getAbortCount()).isOne();
        assertThat(message.getMoveCount()).isOne();
    }

    @Test
    void aQueueObjectReopensItsQueueByItself() {
        MessageQueue orders = queues.create("orders");
        orders.send("a");
        orders.receive(ZERO);

        restart();

        orders.send("b");
        assertThat(orders.receive(Duration.ofSeconds(20)).getBody()).isEqualTo("b");
    }

    @Test
    void whatASenderAskedForStillHappensAfterARestart() {
        MessageQueue orders = queues.create("orders");
        MessageQueue receipts = queues.create("receipts");
        orders.setUseJournalQueue(true);
        orders.getDefaultPropertiesToSend().setAdministrationQueue(receipts);
        orders.getDefaultPropertiesToSend().setAcknowledgeType(AcknowledgeTypes.FULL_RECEIVE);
        orders.send("received", "first");
        orders.send("purged", "second");

        restart();
        orders.receive(ZERO);
        orders.purge();
        receipts.peekByCorrelationId(orders.getJournal().peek(ZERO).getId());
        await().until(() -> receipts.getMessageCount() == 2);
        restart();

        assertThat(receipts.getAllMessages())
                .extracting(Message::getAcknowledgment, Message::getLabel, message -> message.getBody())
                .containsExactly(
                        tuple(Acknowledgment.RECEIVE, "first", null),
                        tuple(Acknowledgment.QUEUE_PURGED, "second", "purged"));
    }

    private void restart() {
        manager.close();
        manager = QueueManager.open(folder);
        manager.listen(port);
    }

    private static long counter(Message message) {
        return Long.parseLong(message.getId().substring(37));
    }
}
