package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ACCESS_DENIED;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_QUEUE_PATH_NAME;
import static dev.lanner.msmq.MessageQueueErrorCode.INVALID_PARAMETER;
import static dev.lanner.msmq.MessageQueueErrorCode.PROPERTY_NOT_ALLOWED;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageLookupAction;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.QueueAccessMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubqueuesTest extends RulesFixture {

    @Test
    void aSubqueuesNameHasOneTo32CharactersAndIsNoKeyword() {
        assertThat(texts(orders.getSubqueue("s".repeat(32)))).isEmpty();
        for (String name : List.of("", "s".repeat(33), "a+b", "JOURNAL", "DEADLETTER", "DEADXACT", "XACTONLY")) {
            assertFails(() -> orders.getSubqueue(name), ILLEGAL_QUEUE_PATH_NAME);
        }
    }

    @Test
    void aSubqueueLastsWhileItIsOpenOrHoldsAMessage() {
        MessageQueue open = orders.getSubqueue("open");
        MessageQueue passing = orders.getSubqueue("passing");
        assertThat(open.tryReceive(ZERO)).isEmpty();
        fill(orders, "a");
        orders.move(orders.peek(ZERO).getLookupId(), orders.getSubqueue("filled"));
        assertThat(passing.tryReceive(ZERO)).isEmpty();
        assertThat(status("orders").subqueues()).hasSize(3);

        passing.close();

        await().until(() -> status("orders").subqueues().size() < 3);
        assertThat(status("orders").subqueues().toString()).contains("open", "filled");
    }

    @Test
    void aSubqueueHasItsParentsPropertiesAndNoneOfItsOwn() {
        ledger.setMaximumQueueSize(8);
        MessageQueue later = ledger.getSubqueue("later");

        assertThat(later.isTransactional()).isTrue();
        assertThat(later.getMaximumQueueSize()).isEqualTo(8);
        assertFails(() -> later.setMaximumQueueSize(16), PROPERTY_NOT_ALLOWED);
        assertFails(() -> orders.getSubqueue("later").receive(ZERO, SINGLE), TRANSACTION_USAGE);
    }

    @Test
    void onlyAnOrdinaryQueueHasSubqueues() {
        for (MessageQueue queue : List.of(orders.getSubqueue("later"), orders.getJournal(), deadLetters)) {
            assertFails(() -> queue.getSubqueue("more"), ILLEGAL_QUEUE_PATH_NAME);
            assertFails(() -> queues.open(queue.getPath() + ";more"), ILLEGAL_QUEUE_PATH_NAME);
        }
    }

    @Test
    void nothingCanBeSentToASubqueue() {
        assertFails(() -> orders.getSubqueue("later").send("a"), UNSUPPORTED_FORMAT_NAME_OPERATION);
    }

    @Test
    void eachMoveWithinAFamilyCountsAndClearsTheAbortCount() {
        fill(ledger, "a");
        String id = ledger.peek(ZERO).getId();
        List<MessageQueue> route = List.of(
                ledger,
                ledger.getSubqueue("one"),
                queues.open("FormatName:" + ledger.getFormatName() + ";TWO"),
                ledger);

        for (int moves = 1; moves < route.size(); moves++) {
            MessageQueue from = route.get(moves - 1);
            MessageQueueTransaction transaction = begin();
            long lookupId = from.receive(ZERO, transaction).getLookupId();
            transaction.abort();
            from.move(lookupId, route.get(moves));

            Message moved = route.get(moves).peek(ZERO);
            assertThat(texts(from)).isEmpty();
            assertThat(moved.getId()).isEqualTo(id);
            assertThat(moved.getMoveCount()).isEqualTo(moves);
            assertThat(moved.getAbortCount()).isZero();
            assertThat(Duration.between(moved.getLastMoveTime(), Instant.now()).abs())
                    .isLessThan(PATIENCE);
        }
    }

    @Test
    void aWrongMoveLeavesTheMessageWhereItWas() {
        fill(orders, "a");
        long lookupId = orders.peek(ZERO).getLookupId();
        MessageQueue later = orders.getSubqueue("later");

        for (MessageQueue target : List.of(orders, receipts, receipts.getSubqueue("later"), orders.getJournal())) {
            assertFails(() -> orders.move(lookupId, target), INVALID_PARAMETER);
        }
        assertFails(() -> orders.move(lookupId, later, begin()), TRANSACTION_USAGE);
        assertFails(() -> queues.open("orders", QueueAccessMode.PEEK).move(lookupId, later), ACCESS_DENIED);
        assertThat(orders.peekByLookupId(lookupId).getAbortCount()).isZero();
    }

    @Test
    void aMovedMessageTakesItsPlaceByPriorityAndThenAsANewArrival() {
        fill(orders, "a", "b");
        orders.send(at(MessagePriority.HIGH, "urgent"));
        MessageQueue later = orders.getSubqueue("later");

        for (int left = 3; left > 0; left--) {
            orders.move(orders.peekByLookupId(MessageLookupAction.LAST, 0).getLookupId(), later);
        }

        assertThat(texts(later)).containsExactly("urgent", "b", "a");
    }

    @Test
    void aMoveKeepsTheBodyOfALargeExpressMessage() {
        String body = "x".repeat(700_000);
        orders.send(message(body, message -> message.setRecoverable(false)));

        orders.move(orders.peek(ZERO).getLookupId(), orders.getSubqueue("later"));

        assertThat(text(orders.getSubqueue("later").receive(ZERO))).isEqualTo(body);
    }
}
