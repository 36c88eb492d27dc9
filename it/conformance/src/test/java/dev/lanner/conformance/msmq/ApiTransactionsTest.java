package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueErrorCode.INSUFFICIENT_RESOURCES;
import static dev.lanner.msmq.MessageQueueErrorCode.INVALID_PARAMETER;
import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_LOCKED_UNDER_TRANSACTION;
import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.OPERATION_CANCELED;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_SEQUENCE;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueTransactionType.NONE;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.ArrivalListener;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueueTransactionStatus;
import dev.lanner.msmq.MessageQueues;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ApiTransactionsTest extends ApiFixture {
    @Test
    void oneTransactionSpansQueueObjects() {
        queues.create("out", true);
        MessageQueue out = new MessageQueue("out", url);
        fill(ledger, "a");

        MessageQueueTransaction transaction = begin();
        out.send(ledger.receive(transaction), transaction);
        assertThat(texts(out)).isEmpty();
        transaction.abort();
        assertThat(transaction.getStatus()).isEqualTo(MessageQueueTransactionStatus.ABORTED);
        assertThat(ledger.peek(ZERO).getAbortCount()).isOne();

        transaction.begin();
        out.send(ledger.receive(transaction), transaction);
        out.send("b", transaction);
        transaction.commit();
        assertThat(transaction.getStatus()).isEqualTo(MessageQueueTransactionStatus.COMMITTED);
        assertThat(ledger.getMessageCount()).isZero();
        List<Message> sent = out.getAllMessages();
        assertThat(sent).extracting(ApiFixture::text).containsExactly("a", "b");
        assertThat(sent).extracting(Message::isFirstInTransaction).containsExactly(true, false);
        assertThat(sent).extracting(Message::isLastInTransaction).containsExactly(false, true);
        assertThat(sent.get(0).getTransactionId())
                .isNotEmpty()
                .isEqualTo(sent.get(1).getTransactionId());
    }

    @Test
    void aTransactionRefusesCallsOutOfSequence() {
        var transaction = new MessageQueueTransaction();
        assertFails(transaction::commit, TRANSACTION_SEQUENCE, "begin()");
        assertFails(() -> ledger.send("a", transaction), TRANSACTION_SEQUENCE);
        transaction.begin();
        assertFails(transaction::begin, TRANSACTION_SEQUENCE);
        transaction.commit();
        assertFails(transaction::abort, TRANSACTION_SEQUENCE, "COMMITTED");
    }

    @Test
    void aWrongUseLeavesTheTransactionUsable() {
        MessageQueue foreign = closeLater(new MessageQueues(newQueueManager())).create("ledger", true);
        MessageQueueTransaction transaction = begin();
        ledger.send("a", transaction);

        assertFails(() -> foreign.send("b", transaction), TRANSACTION_USAGE, "another queue manager");
        assertFails(() -> orders.send("c", transaction), TRANSACTION_USAGE);
        assertFails(() -> orders.receive(transaction), TRANSACTION_USAGE);
        assertFails(() -> orders.receive(PATIENCE, orders.createCursor(), transaction), TRANSACTION_USAGE);
        transaction.commit();
        assertThat(texts(ledger)).containsExactly("a");
    }

    @Test
    void aRefusedCommitAborts() {
        fill(ledger, "a");
        ledger.setMaximumQueueSize(1);
        MessageQueueTransaction transaction = begin();
        ledger.receive(transaction);
        ledger.send(new byte[4096], transaction);

        assertFails(transaction::commit, INSUFFICIENT_RESOURCES);
        assertThat(transaction.getStatus()).isEqualTo(MessageQueueTransactionStatus.ABORTED);
        assertThat(text(ledger.receive(PATIENCE, SINGLE))).isEqualTo("a");
        assertThat(ledger.getMessageCount()).isZero();
    }

    @Test
    void aTransactionThatIsClosedOrForgottenAborts() {
        fill(ledger, "a");
        try (MessageQueueTransaction transaction = begin()) {
            ledger.receive(transaction);
        }
        receiveAndForget();

        await().until(() -> {
            System.gc();
            return texts(ledger).equals(List.of("a"));
        });
        assertThat(ledger.peek().getAbortCount()).isEqualTo(2);
    }

    @Test
    void closingAQueueLeavesItsWorkInTheTransaction() {
        fill(ledger, "a");
        MessageQueueTransaction transaction = begin();
        try (MessageQueue queue = queues.open("ledger")) {
            queue.receive(transaction);
            queue.send("b", transaction);
        }
        transaction.commit();

        assertThat(texts(ledger)).containsExactly("b");
    }

    @Test
    void anAbortEndsAReceiveThatWaitsOnAnotherThread() {
        MessageQueueTransaction transaction = begin();
        Future<Message> receive = waiting(() -> ledger.receive(transaction));
        transaction.abort();

        assertFails(receive, OPERATION_CANCELED);
    }

    @Test
    void oneThreadWithTwoTransactionsReceivesInOrder() {
        fill(ledger, numbers(60));
        List<MessageQueueTransaction> open = List.of(begin(), begin());

        for (int number = 0; number < 60; number++) {
            assertThat(text(ledger.receive(ZERO, open.get(number / 10 % 2)))).isEqualTo("" + number);
        }
    }

    @Test
    void movesAMessageWithOrWithoutATransaction() {
        fill(orders, "a");
        orders.move(orders.peek().getLookupId(), orders.getSubqueue("later"));
        Message moved = orders.getSubqueue("later").peek(ZERO);
        assertThat(text(moved)).isEqualTo("a");
        assertThat(moved.getMoveCount()).isOne();
        assertFails(() -> orders.move(1, orders.getSubqueue("later")), MESSAGE_NOT_FOUND);

        fill(ledger, "b");
        long lookupId = ledger.peek().getLookupId();
        MessageQueue held = ledger.getSubqueue("held");
        assertFails(() -> ledger.move(lookupId, orders), INVALID_PARAMETER);
        MessageQueueTransaction transaction = begin();
        ledger.move(lookupId, held, transaction);
        assertFails(() -> ledger.move(lookupId, held), MESSAGE_LOCKED_UNDER_TRANSACTION);
        assertFails(() -> ledger.peekByLookupId(lookupId), TRANSACTION_USAGE);
        assertThat(texts(held)).isEmpty();
        transaction.commit();
        assertThat(texts(held)).containsExactly("b");
    }

    @Test
    void aRejectedMessageIsADeadLetterAfterTheCommit() {
        fill(ledger, "a");
        assertFails(() -> ledger.reject(ledger.peek(), NONE), TRANSACTION_USAGE);
        MessageQueueTransaction transaction = begin();
        ledger.reject(ledger.receive(transaction), transaction);
        transaction.commit();

        assertThat(queues.open(".\\XactDeadletter$").receive(PATIENCE).getAcknowledgment())
                .isEqualTo(Acknowledgment.RECEIVE_REJECTED);
    }

    @Test
    void aTransactedListenerThatThrowsUndoesItsSends() {
        MessageQueue out = queues.create("out", true);
        fill(ledger, "a");
        ArrivalListener listener = ledger.listen((message, transaction) -> {
            out.send(text(message) + message.getAbortCount(), transaction);
            if (message.getAbortCount() == 0) {
                throw new IllegalStateException("Not now");
            }
        });

        assertThat(text(out.receive(PATIENCE))).isEqualTo("a1");
        listener.close();
        assertThat(out.getMessageCount() + ledger.getMessageCount()).isZero();
    }

    private void receiveAndForget() {
        var transaction = new MessageQueueTransaction();
        transaction.begin();
        ledger.receive(transaction);
    }
}
