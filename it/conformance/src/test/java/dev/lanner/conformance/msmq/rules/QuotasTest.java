package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.INSUFFICIENT_RESOURCES;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import org.junit.jupiter.api.Test;

class QuotasTest extends RulesFixture {
    /** One fits in a kilobyte, and two do not. */
    private static final String LARGE = "x".repeat(600);

    @Test
    void aSendThatWouldPassTheQuotaIsRefusedUntilThereIsRoom() {
        orders.setMaximumQueueSize(1);
        orders.send(LARGE);

        assertFails(() -> orders.send(LARGE), INSUFFICIENT_RESOURCES, "orders", "1024");
        assertFails(
                () -> orders.send(message(LARGE, message -> message.setRecoverable(false))), INSUFFICIENT_RESOURCES);
        orders.send("small");
        orders.receive(ZERO);
        orders.send(LARGE);
        assertThat(texts(orders)).containsExactly("small", LARGE);
    }

    @Test
    void headersCountAsWellAsBodies() {
        orders.setMaximumQueueSize(1);

        assertFails(
                () -> orders.send(message("", message -> message.setExtension(new byte[1024]))),
                INSUFFICIENT_RESOURCES);
    }

    @Test
    void aMoveLeavesTheQuotasUseUnchanged() {
        orders.setMaximumQueueSize(1);
        orders.send(LARGE);
        orders.move(orders.peek(ZERO).getLookupId(), orders.getSubqueue("later"));

        assertFails(() -> orders.send(LARGE), INSUFFICIENT_RESOURCES);
        orders.getSubqueue("later").purge();
        orders.send(LARGE);
    }

    @Test
    void aReceiveMakesRoomForItsOwnTransaction() {
        ledger.setMaximumQueueSize(1);
        admin.setMachineQuota(1024);
        fill(ledger, LARGE);

        MessageQueueTransaction transaction = begin();
        ledger.receive(transaction);
        ledger.send(LARGE, "new", transaction);
        transaction.commit();

        assertThat(ledger.stream().map(Message::getLabel)).containsExactly("new");
    }

    @Test
    void aMoveMakesNoRoomForItsOwnTransaction() {
        fill(ledger, LARGE);
        Runnable moveAndSend = () -> {
            MessageQueueTransaction transaction = begin();
            ledger.move(ledger.peek(ZERO).getLookupId(), ledger.getSubqueue("later"), transaction);
            ledger.send(LARGE, transaction);
            transaction.commit();
        };

        ledger.setMaximumQueueSize(1);
        assertFails(moveAndSend, INSUFFICIENT_RESOURCES, "ledger");
        ledger.setMaximumQueueSize(MessageQueue.INFINITE_QUEUE_SIZE);
        admin.setMachineQuota(1024);
        assertFails(moveAndSend, INSUFFICIENT_RESOURCES, "The queue manager");
    }

    @Test
    void aReceiveThatLeavesACopyOrADeadLetterMakesNoRoomOnTheMachine() {
        fill(ledger, LARGE);
        admin.setMachineQuota(1024);

        MessageQueueTransaction transaction = begin();
        ledger.reject(ledger.receive(transaction), transaction);
        ledger.send(LARGE, transaction);
        assertFails(transaction::commit, INSUFFICIENT_RESOURCES, "The queue manager");

        ledger.setUseJournalQueue(true);
        transaction.begin();
        ledger.receive(transaction);
        ledger.send(LARGE, transaction);
        assertFails(transaction::commit, INSUFFICIENT_RESOURCES, "The queue manager");
    }

    @Test
    void aReceiveMakesNoRoomInTheJournal() {
        ledger.setUseJournalQueue(true);
        fill(ledger, LARGE, LARGE);
        ledger.receive(ZERO);
        ledger.setMaximumJournalSize(1);

        MessageQueueTransaction transaction = begin();
        ledger.receive(transaction);
        ledger.send(LARGE, transaction);

        assertFails(transaction::commit, INSUFFICIENT_RESOURCES, "Journal");
    }

    @Test
    void loweringAQuotaRemovesNothing() {
        fill(orders, LARGE, LARGE, LARGE);

        orders.setMaximumQueueSize(1);

        assertFails(() -> orders.send("a"), INSUFFICIENT_RESOURCES);
        assertThat(texts(orders)).hasSize(3);
    }

    @Test
    void theMachineQuotaIsTestedBeforeTheQueues() {
        orders.setMaximumQueueSize(1);
        admin.setMachineQuota(1024);
        orders.send(LARGE);

        assertFails(() -> orders.send(LARGE), INSUFFICIENT_RESOURCES, "The queue manager");
    }

    @Test
    void copiesAndDeadLettersCountAgainstTheMachineQuota() {
        admin.setMachineQuota(1024);
        orders.setUseJournalQueue(true);
        orders.send(LARGE);
        orders.receive(ZERO);
        assertFails(() -> receipts.send(LARGE), INSUFFICIENT_RESOURCES);

        orders.getJournal().purge();
        orders.send(living(ZERO, LARGE));
        awaitCount(deadLetters, 1);
        assertFails(() -> receipts.send(LARGE), INSUFFICIENT_RESOURCES);
    }

    @Test
    void aFullJournalRefusesSendsAndLosesNoCopy() {
        orders.setUseJournalQueue(true);
        fill(orders, LARGE, LARGE);
        orders.setMaximumJournalSize(1);
        orders.receive(ZERO);
        orders.receive(ZERO);

        assertThat(texts(orders.getJournal())).hasSize(2);
        assertFails(() -> orders.send("a"), INSUFFICIENT_RESOURCES, "Journal");
    }

    @Test
    void aFullQueueStillGetsItsReceipts() {
        receipts.setMaximumQueueSize(0);

        orders.send(tracked("a"));

        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE);
    }
}
