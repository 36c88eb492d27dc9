package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import org.junit.jupiter.api.Test;

class RejectionTest extends RulesFixture {

    @Test
    void aRejectionTakesThePlaceOfThePositiveReceiptAtTheCommit() {
        ledger.send(tracked("a"), SINGLE);
        MessageQueueTransaction transaction = begin();
        ledger.reject(ledger.receive(transaction), transaction);
        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE);

        transaction.commit();

        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE, Acknowledgment.RECEIVE_REJECTED);
        assertThat(texts(transactionalDeadLetters)).containsExactly("a");
        assertThat(ledger.getMessageCount()).isZero();
    }

    @Test
    void aRejectedMessageThatWantsNoDeadLetterDisappears() {
        ledger.send(message("a", message -> message.setUseDeadLetterQueue(false)), SINGLE);
        MessageQueueTransaction transaction = begin();
        ledger.reject(ledger.receive(transaction), transaction);
        transaction.commit();

        assertThat(ledger.getMessageCount() + transactionalDeadLetters.getMessageCount())
                .isZero();
    }

    @Test
    void anAbortDropsTheMark() {
        ledger.send(tracked("a"), SINGLE);
        MessageQueueTransaction transaction = begin();
        ledger.reject(ledger.receive(transaction), transaction);
        transaction.abort();

        ledger.receive(ZERO, SINGLE);

        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE, Acknowledgment.RECEIVE);
        assertThat(texts(transactionalDeadLetters)).isEmpty();
    }

    @Test
    void onlyAMessageThatTheTransactionHoldsCanBeRejected() {
        fill(ledger, "gone", "elsewhere", "free");
        fill(orders, "plain");
        Message gone = ledger.receive(ZERO, SINGLE);
        Message heldElsewhere = ledger.receive(ZERO, begin());
        MessageQueueTransaction transaction = begin();

        assertFails(() -> ledger.reject(gone, transaction), MESSAGE_NOT_FOUND);
        assertFails(() -> ledger.reject(heldElsewhere, transaction), TRANSACTION_USAGE);
        assertFails(() -> ledger.reject(ledger.peek(ZERO), transaction), TRANSACTION_USAGE);
        assertFails(() -> orders.reject(orders.peek(ZERO), transaction), TRANSACTION_USAGE);
        transaction.commit();
        assertThat(texts(ledger)).containsExactly("free");
    }

    @Test
    void anApplicationSeesAFailingMessage18TimesBeforeItMovesToPoison() {
        QueueSettings usual = QueueSettings.DEFAULT;
        admin.create(
                QueueName.parse("work"), new QueueSettings(usual.maxAttempts(), usual.immediateRetries(), 0, 0, false));
        MessageQueue work = queues.open("work");
        work.send(tracked("a"));

        int seen = 0;
        for (var transaction = begin(); work.tryReceive(ZERO, transaction).isPresent(); transaction.begin()) {
            seen++;
            transaction.abort();
        }

        assertThat(seen).isEqualTo(18);
        assertThat(work.getSubqueue("poison").peek(ZERO).getMoveCount()).isOne();
        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE);
    }
}
