package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageType;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeadLettersTest extends RulesFixture {

    @Test
    void theSenderDecidesAndOtherwiseOnlyARecoverableMessageIsKept() {
        for (boolean recoverable : List.of(true, false)) {
            Message message = living(ZERO, recoverable + " unsaid");
            message.setRecoverable(recoverable);
            orders.send(message);
            for (boolean asked : List.of(true, false)) {
                message.setBody(recoverable + " " + asked);
                message.setUseDeadLetterQueue(asked);
                orders.send(message);
            }
        }
        awaitCount(orders, 0);

        assertThat(texts(deadLetters)).containsExactlyInAnyOrder("true unsaid", "true true", "false true");
    }

    @Test
    void aPurgeKeepsOnlyThoseThatAskedEachInTheQueueForItsKind() {
        fill(orders, "unasked");
        fill(ledger, "unasked");
        orders.send(tracked("plain"));
        ledger.send(tracked("transactional"), SINGLE);

        orders.purge();
        ledger.purge();
        awaitCount(receipts, 4);

        assertThat(texts(deadLetters)).containsExactly("plain");
        assertThat(texts(transactionalDeadLetters)).containsExactly("transactional");
    }

    @Test
    void aDeadLetterIsTheOriginalWithTheReasonAsItsClass() {
        Message sent = tracked("a");
        sent.setLabel("Label");
        sent.setTimeToBeReceived(BRIEFLY);
        orders.send(sent);

        Message dead = deadLetters.receiveById(sent.getId(), PATIENCE);
        assertThat(dead.getAcknowledgment()).isEqualTo(Acknowledgment.RECEIVE_TIMEOUT);
        assertThat(dead.getMessageType()).isEqualTo(MessageType.ACKNOWLEDGMENT);
        assertThat(text(dead)).isEqualTo("a");
        assertThat(dead.getLabel()).isEqualTo("Label");
        assertThat(dead.getDestinationQueue().getId()).isEqualTo(orders.getId());
        assertThat(dead.getTimeToBeReceived()).isEqualTo(Message.INFINITE_TIMEOUT);
    }

    @Test
    void aDeadLetterThatIsSentAgainIsANormalMessage() {
        orders.send(living(ZERO, "a"));
        Message dead = deadLetters.receive(PATIENCE);

        dead.getDestinationQueue().send(dead);

        assertThat(orders.receive(ZERO).getMessageType()).isEqualTo(MessageType.NORMAL);
    }

    @Test
    void aCustomQueueTakesTheDeadLetterUnlessItHasGone() {
        MessageQueue failed = queues.create("failed", true);
        ledger.getDefaultPropertiesToSend().setDeadLetterQueue(failed);
        fill(ledger, "a");
        ledger.purge();
        assertThat(text(failed.receive(PATIENCE, SINGLE))).isEqualTo("a");

        fill(ledger, "b");
        queues.delete("failed");
        ledger.purge();
        assertThat(text(transactionalDeadLetters.receive(PATIENCE, SINGLE))).isEqualTo("b");
    }

    @Test
    void aCustomQueueAndItsMessageMustBeTransactionalAndWantDeadLetters() {
        Message message = new Message("a");
        message.setDeadLetterQueue(orders);
        assertFails(() -> ledger.send(message, SINGLE), TRANSACTION_USAGE, "orders");
        message.setDeadLetterQueue(ledger);
        assertFails(() -> orders.send(message), TRANSACTION_USAGE, "orders");
        message.setUseDeadLetterQueue(false);
        assertFails(() -> ledger.send(message, SINGLE), ILLEGAL_PROPERTY_VALUE, "dead-letter");

        assertThat(orders.getMessageCount() + ledger.getMessageCount()).isZero();
    }
}
