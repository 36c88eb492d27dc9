package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE;
import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueueTransaction;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class TimersTest extends RulesFixture {

    @Test
    void theTimeToBeReceivedCountsFromTheSendAndNotFromTheCommit() {
        MessageQueueTransaction transaction = begin();
        ledger.send(living(Duration.ofMillis(300), "a"), transaction);
        orders.send(living(Duration.ofMillis(400), "the clock"));
        deadLetters.receive(PATIENCE);
        transaction.commit();

        assertFails(() -> ledger.receive(ZERO), IO_TIMEOUT);
        assertThat(text(transactionalDeadLetters.receive(PATIENCE))).isEqualTo("a");
    }

    @Test
    void aNegativeTimeIsRefused() {
        assertFails(
                () -> new Message().setTimeToBeReceived(Duration.ofSeconds(-1)), ILLEGAL_PROPERTY_VALUE, "negative");
        assertFails(
                () -> new Message().setTimeToReachQueue(Duration.ofSeconds(-1)), ILLEGAL_PROPERTY_VALUE, "negative");
    }

    @Test
    void aLongerTimeToReachTheQueueDoesNotExtendALife() {
        Message message = living(BRIEFLY, "a");
        message.setTimeToReachQueue(Duration.ofDays(1));
        orders.send(message);

        assertThat(deadLetters.receive(PATIENCE).getAcknowledgment()).isEqualTo(Acknowledgment.RECEIVE_TIMEOUT);
    }

    @Test
    void theTimeToReachTheQueueStopsMatteringOnArrival() {
        orders.send(message("a", message -> message.setTimeToReachQueue(ZERO)));
        orders.send(living(BRIEFLY, "the clock"));
        deadLetters.receive(PATIENCE);

        assertThat(texts(orders)).containsExactly("a");
    }

    @Test
    void aTimeOfZeroIsTooShortEvenForAWaitingReceiver() throws Exception {
        Future<Message> receive = waiting(orders::receive);
        orders.send(living(ZERO, "too late"));
        orders.send("in time");

        assertThat(text(result(receive))).isEqualTo("in time");
    }

    @Test
    void expiryNeedsNoReaderAndLeavesAReceiptAndADeadLetterButNoCopy() {
        orders.setUseJournalQueue(true);
        fill(orders, "ahead");
        Message message = tracked("a");
        message.setTimeToBeReceived(BRIEFLY);
        orders.send(message);

        awaitCount(orders, 1);

        assertThat(classes(receipts)).containsExactly(Acknowledgment.REACH_QUEUE, Acknowledgment.RECEIVE_TIMEOUT);
        assertThat(texts(deadLetters)).containsExactly("a");
        assertThat(texts(orders.getJournal())).isEmpty();
    }

    @Test
    void aReaderGetsTheTimeThatIsLeft() {
        orders.send(living(Duration.ofHours(1), "a"));
        orders.send(living(Duration.ofMillis(100), "the clock"));
        deadLetters.receive(PATIENCE);

        assertThat(orders.receive(ZERO).getTimeToBeReceived())
                .isBetween(Duration.ofMinutes(59), Duration.ofHours(1).minusMillis(50));
    }
}
