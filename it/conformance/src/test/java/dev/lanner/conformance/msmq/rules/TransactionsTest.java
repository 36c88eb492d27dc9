package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueTransactionType.AUTOMATIC;
import static dev.lanner.msmq.MessageQueueTransactionType.NONE;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageLookupAction;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.PeekAction;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TransactionsTest extends RulesFixture {

    @Test
    void automaticActsAsNoneOnAThreadWithoutATransaction() {
        orders.send("a", AUTOMATIC);

        assertThat(text(orders.receive(ZERO, AUTOMATIC))).isEqualTo("a");
        assertFails(() -> ledger.send("a", AUTOMATIC), TRANSACTION_USAGE);
    }

    @Test
    void aSingleTransactionIsCompleteWhenItsCallReturns() {
        MessageQueue other = elsewhere("ledger");
        ledger.send("a", SINGLE);
        assertThat(other.getMessageCount()).isOne();

        ledger.receive(ZERO, SINGLE);
        assertThat(other.getMessageCount()).isZero();
    }

    @Test
    void eachKindOfQueueRefusesTheOtherKindOfSendEvenIfExpress() {
        Message express = message("a", message -> message.setRecoverable(false));
        for (Message message : List.of(express, tracked("a"))) {
            assertFails(() -> ledger.send(message, NONE), TRANSACTION_USAGE, "is transactional");
            assertFails(() -> orders.send(message, SINGLE), TRANSACTION_USAGE, "not transactional");
            assertFails(() -> orders.send(message, begin()), TRANSACTION_USAGE, "not transactional");
        }

        assertThat(List.of(orders, ledger, receipts, deadLetters, transactionalDeadLetters))
                .allMatch(queue -> queue.getMessageCount() == 0);
    }

    @Test
    void aNonTransactionalQueueRefusesEveryReceiveInATransaction() {
        orders.send("a");
        Message message = orders.peek(ZERO);

        assertFails(() -> orders.receive(ZERO, SINGLE), TRANSACTION_USAGE);
        assertFails(() -> orders.receiveById(message.getId(), begin()), TRANSACTION_USAGE);
        assertFails(() -> orders.receiveByLookupId(MessageLookupAction.FIRST, 0, begin()), TRANSACTION_USAGE);
        assertThat(texts(orders)).containsExactly("a");
    }

    @Test
    void aSendIsInvisibleEvenToItsOwnTransactionAndAnAbortLeavesNoTrace() {
        Message message = tracked("a");
        message.setUseJournalQueue(true);
        MessageQueueTransaction transaction = begin();
        ledger.send(message, transaction);

        assertFails(() -> ledger.receive(ZERO, transaction), IO_TIMEOUT);
        assertFails(() -> ledger.peek(ZERO), IO_TIMEOUT);
        assertThat(texts(receipts)).isEmpty();
        transaction.abort();
        assertThat(List.of(ledger, receipts, machineJournal, transactionalDeadLetters))
                .allMatch(queue -> queue.getMessageCount() == 0);
    }

    @Test
    void aReceiveLocksItsMessageAndOnlyTheCommitBringsTheReceipt() {
        ledger.send(tracked("a"), SINGLE);
        fill(ledger, "b");
        MessageQueueTransaction transaction = begin();
        ledger.receive(transaction);

        assertThat(text(ledger.peek(ZERO))).isEqualTo("b");
        assertThat(text(ledger.peek(ZERO, ledger.createCursor(), PeekAction.CURRENT)))
                .isEqualTo("b");
        assertThat(text(ledger.receive(ZERO, transaction))).isEqualTo("b");
        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE);
        transaction.commit();
        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE, Acknowledgment.RECEIVE);
        assertThat(ledger.getMessageCount()).isZero();
    }

    @Test
    void eachAbortPutsTheMessageBackInItsPlaceAtOnceAndCounts() {
        fill(ledger, "a", "b");
        long lookupId = ledger.peek(ZERO).getLookupId();

        for (int aborts = 0; aborts < 5; aborts++) {
            MessageQueueTransaction transaction = begin();
            Message message = ledger.receive(ZERO, transaction);
            assertThat(message.getLookupId()).isEqualTo(lookupId);
            assertThat(message.getAbortCount()).isEqualTo(aborts);
            transaction.abort();
        }

        assertThat(ledger.stream().map(Message::getAbortCount)).containsExactly(5, 0);
        assertThat(texts(transactionalDeadLetters)).isEmpty();
    }

    @Test
    void sendsReceivesAndMovesTakeEffectTogetherOrNotAtAll() {
        MessageQueue out = queues.create("out", true);
        MessageQueue later = ledger.getSubqueue("later");
        fill(ledger, "received", "moved");
        Consumer<MessageQueueTransaction> work = transaction -> {
            ledger.receive(ZERO, transaction);
            ledger.move(ledger.peek(ZERO).getLookupId(), later, transaction);
            out.send("sent", transaction);
        };

        MessageQueueTransaction transaction = begin();
        work.accept(transaction);
        transaction.abort();
        assertThat(List.of(texts(ledger), texts(later), texts(out)))
                .containsExactly(List.of("received", "moved"), List.of(), List.of());

        transaction.begin();
        work.accept(transaction);
        transaction.commit();
        assertThat(List.of(texts(ledger), texts(later), texts(out)))
                .containsExactly(List.of(), List.of("moved"), List.of("sent"));
    }

    @Test
    void firstAndLastCountForEachQueueHoweverItIsSpelled() {
        MessageQueue out = queues.create("out", true);
        MessageQueueTransaction transaction = begin();
        ledger.send("a", transaction);
        out.send("lone", transaction);
        ledger.send("b", transaction);
        queues.open("FormatName:" + ledger.getFormatName()).send("c", transaction);
        transaction.commit();
        ledger.send("single", SINGLE);

        List<Message> all = ledger.getAllMessages();
        assertThat(all).extracting(Message::isFirstInTransaction).containsExactly(true, false, false, true);
        assertThat(all).extracting(Message::isLastInTransaction).containsExactly(false, false, true, true);
        Message lone = out.peek(ZERO);
        assertThat(lone.isFirstInTransaction() && lone.isLastInTransaction()).isTrue();
        assertThat(lone.getTransactionId()).startsWith(queues.getMachineId(".") + "\\");
        assertThat(all)
                .extracting(message -> message.getTransactionId().equals(lone.getTransactionId()))
                .containsExactly(true, true, true, false);
    }
}
