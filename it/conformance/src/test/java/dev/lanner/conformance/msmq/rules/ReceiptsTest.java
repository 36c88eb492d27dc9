package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE;
import static dev.lanner.msmq.MessageQueueErrorCode.INSUFFICIENT_PROPERTIES;
import static dev.lanner.msmq.MessageQueueErrorCode.QUEUE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueueTransaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReceiptsTest extends RulesFixture {

    @Test
    void theRequestFlagsHaveMsmqsValues() {
        assertThat(List.of(
                        AcknowledgeTypes.NONE,
                        AcknowledgeTypes.POSITIVE_ARRIVAL,
                        AcknowledgeTypes.POSITIVE_RECEIVE,
                        AcknowledgeTypes.NOT_ACKNOWLEDGE_REACH_QUEUE,
                        AcknowledgeTypes.NEGATIVE_RECEIVE,
                        AcknowledgeTypes.FULL_REACH_QUEUE,
                        AcknowledgeTypes.NOT_ACKNOWLEDGE_RECEIVE,
                        AcknowledgeTypes.FULL_RECEIVE))
                .extracting(AcknowledgeTypes::flags)
                .containsExactly(0x00, 0x01, 0x02, 0x04, 0x08, 0x05, 0x0C, 0x0E);
    }

    @Test
    void eachSetOfFlagsBringsExactlyItsClasses() {
        for (int flags = 0; flags <= 0x0F; flags++) {
            Message message = tracked("a");
            message.setAcknowledgeType(new AcknowledgeTypes(flags));
            orders.send(message);
            orders.receive(ZERO);
            orders.send(message);
            orders.purge();
            deadLetters.receive(PATIENCE);

            List<Integer> expected = new ArrayList<>();
            for (int[] flagAndClass : new int[][] {{0x01, 0x0002}, {0x02, 0x4000}, {0x01, 0x0002}, {0x08, 0xC001}}) {
                if ((flags & flagAndClass[0]) != 0) {
                    expected.add(flagAndClass[1]);
                }
            }
            assertThat(classes(receipts))
                    .as("flags %d", flags)
                    .extracting(Acknowledgment::value)
                    .isEqualTo(expected);
            receipts.purge();
        }
    }

    @Test
    void aRequestNeedsKnownFlagsAndAnAdministrationQueueThatTakesSends() {
        Message message = tracked("a");
        message.setAdministrationQueue(null);
        assertFails(() -> orders.send(message), INSUFFICIENT_PROPERTIES, "administration queue");
        message.setAdministrationQueue(queues.open("missing"));
        assertFails(() -> orders.send(message), QUEUE_NOT_FOUND, "missing");
        message.setAdministrationQueue(deadLetters);
        assertFails(() -> orders.send(message), UNSUPPORTED_FORMAT_NAME_OPERATION);
        message.setAdministrationQueue(receipts);
        message.setAcknowledgeType(new AcknowledgeTypes(0x10));
        assertFails(() -> orders.send(message), ILLEGAL_PROPERTY_VALUE, "16");

        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void receiptsAreDroppedOnceTheirQueueIsGone() {
        orders.send(tracked("a"));
        queues.delete("receipts");

        assertThat(text(orders.receive(ZERO))).isEqualTo("a");
        assertThat(queues.exists("receipts")).isFalse();
        assertThat(texts(deadLetters)).isEmpty();
    }

    @Test
    void aTransactionalQueueCanTakeReceipts() {
        Message message = tracked("a");
        message.setAdministrationQueue(ledger);
        orders.send(message);

        assertThat(ledger.receive(ZERO, SINGLE).getAcknowledgment()).isEqualTo(Acknowledgment.REACH_QUEUE);
    }

    @Test
    void eachWayToFailHasItsClass() {
        Message expiring = tracked("expired");
        expiring.setTimeToBeReceived(BRIEFLY);
        orders.send(expiring);
        awaitCount(deadLetters, 1);
        ledger.send(tracked("rejected"), SINGLE);
        MessageQueueTransaction transaction = begin();
        ledger.reject(ledger.receive(transaction), transaction);
        transaction.commit();
        orders.send(tracked("purged"));
        orders.purge();
        orders.send(tracked("deleted"));
        queues.delete("orders");
        awaitCount(receipts, 8);

        assertThat(receipts.stream()
                        .filter(receipt -> receipt.getAcknowledgment().isNegative())
                        .map(receipt -> "%s %X"
                                .formatted(
                                        text(receipt),
                                        receipt.getAcknowledgment().value())))
                .containsExactlyInAnyOrder("expired C002", "rejected C004", "purged C001", "deleted C000");
    }

    @Test
    void aReceiptDescribesItsOriginalAndAsksForNothing() {
        for (boolean recoverable : List.of(true, false)) {
            Message sent = tracked("body");
            sent.setRecoverable(recoverable);
            sent.setLabel("Label");
            sent.setPriority(MessagePriority.HIGH);
            sent.setAppSpecific(7);
            sent.setExtension(new byte[] {1, 2});
            sent.setCorrelationId("the sender's own");
            sent.setResponseQueue(ledger);
            sent.setUseJournalQueue(true);
            sent.setTimeToBeReceived(Duration.ofHours(1));
            sent.setTimeToReachQueue(Duration.ofHours(1));
            orders.send(sent);
            orders.purge();
            Message arrived = receipts.receive(PATIENCE);
            Message purged = receipts.receive(PATIENCE);

            assertThat(arrived.getBodyBytes()).isEmpty();
            assertThat(text(purged)).isEqualTo("body");
            assertThat(List.of(sent.getId(), arrived.getId(), purged.getId())).doesNotHaveDuplicates();
            for (Message receipt : List.of(arrived, purged)) {
                assertThat(receipt.getCorrelationId()).isEqualTo(sent.getId());
                assertThat(receipt.getLabel()).isEqualTo("Label");
                assertThat(receipt.getPriority()).isEqualTo(MessagePriority.HIGH);
                assertThat(receipt.getAppSpecific()).isEqualTo(7);
                assertThat(receipt.getExtension()).containsExactly(1, 2);
                assertThat(receipt.isRecoverable()).isEqualTo(recoverable);
                assertThat(receipt.getResponseQueue().getId()).isEqualTo(orders.getId());
                assertThat(receipt.getAcknowledgeType()).isEqualTo(AcknowledgeTypes.NONE);
                assertThat(receipt.getAdministrationQueue()).isNull();
                assertThat(receipt.getTimeToBeReceived()).isEqualTo(Message.INFINITE_TIMEOUT);
                assertThat(receipt.getTimeToReachQueue()).isEqualTo(Message.INFINITE_TIMEOUT);
                assertThat(receipt.isUseJournalQueue()).isFalse();
                assertThat(receipt.isUseDeadLetterQueue()).isFalse();
            }
        }
    }

    @Test
    void aNegativeReceiptCarriesALargeBodyWhole() {
        byte[] body = new byte[700_000];
        new Random(1).nextBytes(body);
        for (boolean recoverable : List.of(true, false)) {
            Message sent = tracked("");
            sent.setRecoverable(recoverable);
            sent.setBody(body);
            queues.create("q".repeat(124)).send(sent);
            queues.delete("q".repeat(124));

            assertThat(receipts.receive(PATIENCE).getBodyBytes()).isEmpty();
            assertThat(deadLetters.receive(PATIENCE).getBodyBytes()).isEqualTo(body);
            assertThat(receipts.receive(PATIENCE).getBodyBytes()).isEqualTo(body);
        }
    }

    @Test
    void aReceiptForATransactionalMessageIsRecoverableAndInNoTransaction() {
        Message sent = tracked("a");
        sent.setRecoverable(false);
        ledger.send(sent, SINGLE);

        Message receipt = receipts.receive(ZERO);
        assertThat(receipt.isRecoverable()).isTrue();
        assertThat(receipt.getTransactionId()).isEmpty();
        assertThat(receipts.getMessageCount()).isZero();
    }

    @Test
    void aPeekAnAbortAndAMoveAreNoOutcomes() {
        ledger.send(tracked("a"), SINGLE);
        MessageQueueTransaction transaction = begin();
        ledger.receive(transaction);
        transaction.abort();
        ledger.move(ledger.peek(ZERO).getLookupId(), ledger.getSubqueue("later"));
        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE);

        ledger.getSubqueue("later").receive(ZERO, SINGLE);
        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE, Acknowledgment.RECEIVE);
    }

    @Test
    void readingACopyOrADeadLetterBringsNoReceipt() {
        orders.setUseJournalQueue(true);
        orders.send(tracked("received"));
        orders.send(tracked("purged"));
        orders.receive(ZERO);
        orders.purge();
        awaitCount(receipts, 4);

        orders.getJournal().receive(ZERO);
        deadLetters.receive(ZERO);

        assertThat(receipts.getAllMessages()).hasSize(4);
    }
}
