package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueueTransaction;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class OrderTest extends RulesFixture {

    @Test
    void aQueueIsInOrderOfPriorityAndThenOfArrivalForBothKindsOfMessage() {
        orders.send(at(MessagePriority.LOWEST, "last"));
        orders.send("normal 1");
        orders.send(message("normal 2", message -> message.setRecoverable(false)));
        orders.send("normal 3");
        orders.send(at(MessagePriority.HIGHEST, "first"));

        List<Message> all = orders.getAllMessages();
        assertThat(all).extracting(Message::isRecoverable).containsExactly(true, true, false, true, true);
        assertThat(all).extracting(Message::getLookupId).isSorted().doesNotHaveDuplicates();
        for (String text : List.of("first", "normal 1", "normal 2", "normal 3", "last")) {
            assertThat(text(orders.peek(ZERO))).isEqualTo(text);
            assertThat(text(orders.receive(ZERO))).isEqualTo(text);
        }
    }

    @Test
    void aTransactionalQueueIsInOrderOfCommitAndThenOfSendWhateverThePriority() {
        MessageQueueTransaction early = begin();
        MessageQueueTransaction late = begin();
        ledger.send(at(MessagePriority.HIGH, "c"), late);
        ledger.send(at(MessagePriority.LOWEST, "a"), early);
        ledger.send(at(MessagePriority.HIGHEST, "d"), late);
        ledger.send(at(MessagePriority.HIGHEST, "b"), early);
        early.commit();
        late.commit();

        assertThat(texts(ledger)).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aLockedMessageHoldsNoneBack() {
        fill(ledger, "a", "b", "c");
        MessageQueueTransaction slow = begin();
        ledger.receive(slow);

        assertThat(text(elsewhere("ledger").receive(ZERO, SINGLE))).isEqualTo("b");
        slow.abort();
        assertThat(texts(ledger)).containsExactly("a", "c");
    }

    @Test
    void anArrivalGoesToTheReceiverThatHasWaitedLongest() throws Exception {
        Future<Message> first = waiting(orders::receive);
        Future<Message> second = waiting(orders::receive);

        orders.send("a");
        assertThat(text(result(first))).isEqualTo("a");
        assertThat(second).isNotDone();
        orders.send("b");
        assertThat(text(result(second))).isEqualTo("b");
    }

    @Test
    void aWaitingPeekSeesAnArrivalThatAWaitingReceiverTakes() throws Exception {
        Future<Message> peek = waiting(orders::peek);
        Future<Message> receive = waiting(orders::receive);
        assertFails(() -> orders.peek(ZERO), IO_TIMEOUT); // The queue manager has now heard from both.

        orders.send("a");

        assertThat(text(result(receive))).isEqualTo("a");
        assertThat(text(result(peek))).isEqualTo("a");
    }
}
