package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static dev.lanner.msmq.MessageQueueErrorCode.QUEUE_DELETED;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class PurgeAndDeleteTest extends RulesFixture {

    @Test
    void aPurgeLeavesTheJournalAndTheSubqueuesAlone() {
        orders.setUseJournalQueue(true);
        fill(orders, "received", "moved", "purged");
        orders.receive(ZERO);
        orders.move(orders.peek(ZERO).getLookupId(), orders.getSubqueue("later"));

        assertThat(orders.purge()).isOne();

        assertFails(() -> orders.receive(ZERO), IO_TIMEOUT);
        assertThat(texts(orders.getJournal())).containsExactly("received");
        assertThat(texts(orders.getSubqueue("later"))).containsExactly("moved");
    }

    @Test
    void aMessageThatIsLockedDuringAPurgeGoesIfItsReceiveAborts() {
        ledger.send(tracked("committed"), SINGLE);
        ledger.send(tracked("aborted"), SINGLE);
        receipts.purge();
        MessageQueueTransaction committed = begin();
        MessageQueueTransaction aborted = begin();
        ledger.receive(committed);
        ledger.receive(aborted);

        ledger.purge();
        committed.commit();
        aborted.abort();

        assertFails(() -> ledger.receive(ZERO), IO_TIMEOUT);
        assertThat(classes(receipts)).containsExactly(Acknowledgment.RECEIVE, Acknowledgment.QUEUE_PURGED);
        assertThat(texts(transactionalDeadLetters)).containsExactly("aborted");
    }

    @Test
    void aDeletionEndsWaitingReads() {
        Future<Message> receive = waiting(orders::receive);
        Future<Message> peek = waiting(orders::peek);

        queues.delete("orders");

        assertFails(receive, QUEUE_DELETED);
        assertFails(peek, QUEUE_DELETED);
    }

    @Test
    void anOpenQueueCanBeDeletedWithItsMessagesJournalAndSubqueues() {
        orders.setUseJournalQueue(true);
        fill(orders, "received");
        orders.send(tracked("moved"));
        orders.send(tracked("waiting"));
        orders.receive(ZERO);
        orders.move(orders.peek(ZERO).getLookupId(), orders.getSubqueue("later"));

        queues.delete("orders");

        assertFails(() -> orders.receive(ZERO), QUEUE_DELETED);
        awaitCount(deadLetters, 2);
        assertThat(classes(deadLetters)).containsOnly(Acknowledgment.QUEUE_DELETED);
        MessageQueue again = queues.create("orders");
        assertThat(List.of(again, again.getJournal(), again.getSubqueue("later")))
                .allMatch(queue -> texts(queue).isEmpty());
    }
}
