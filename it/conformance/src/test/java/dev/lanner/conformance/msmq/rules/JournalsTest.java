package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueueTransaction;
import org.junit.jupiter.api.Test;

class JournalsTest extends RulesFixture {

    @Test
    void aQueuesJournalGetsACopyAtTheReceiveAndOnlyThen() {
        orders.setUseJournalQueue(true);
        orders.send("received", "Label");
        orders.send("purged");
        orders.peek(ZERO);
        assertThat(texts(orders.getJournal())).isEmpty();

        Message received = orders.receive(ZERO);
        orders.purge();

        assertThat(orders.getJournal().getAllMessages()).singleElement().satisfies(copy -> {
            assertThat(text(copy)).isEqualTo("received");
            assertThat(copy.getLabel()).isEqualTo("Label");
            assertThat(copy.getId()).isEqualTo(received.getId());
            assertThat(copy.getLookupId()).isNotEqualTo(received.getLookupId());
        });
        assertThat(texts(machineJournal)).isEmpty();
    }

    @Test
    void aReceiveFromASubqueueIsCopiedToTheParentsJournalAtTheCommit() {
        ledger.setUseJournalQueue(true);
        fill(ledger, "a");
        ledger.move(ledger.peek(ZERO).getLookupId(), ledger.getSubqueue("later"));
        MessageQueueTransaction transaction = begin();
        ledger.getSubqueue("later").receive(ZERO, transaction);
        assertThat(texts(ledger.getJournal())).isEmpty();

        transaction.commit();
        assertThat(texts(ledger.getJournal())).containsExactly("a");
    }

    @Test
    void aSendersCopyIsMadeOnDeliveryAndGoesToTheMachineJournal() {
        orders.send(message("a", message -> message.setUseJournalQueue(true)));
        assertThat(texts(machineJournal)).containsExactly("a");

        orders.receive(ZERO);
        assertThat(texts(machineJournal)).containsExactly("a");
        assertThat(texts(orders.getJournal())).isEmpty();
    }

    @Test
    void aSendersCopyOfATransactionalMessageIsMadeOnlyOnceItIsReceived() {
        ledger.getDefaultPropertiesToSend().setUseJournalQueue(true);
        fill(ledger, "received", "purged");
        assertThat(texts(machineJournal)).isEmpty();

        ledger.receive(ZERO, SINGLE);
        ledger.purge();
        assertThat(texts(machineJournal)).containsExactly("received");
    }

    @Test
    void aCopyNeverExpires() {
        Message message = living(ZERO, "a");
        message.setUseJournalQueue(true);
        orders.send(message);
        deadLetters.receive(PATIENCE);

        assertThat(machineJournal.receive(ZERO).getTimeToBeReceived()).isEqualTo(Message.INFINITE_TIMEOUT);
    }

    @Test
    void aRetentionBySizeKeepsTheNewestCopies() {
        orders.setUseJournalQueue(true);
        admin.update(QueueName.parse("orders;journal"), same -> same, old -> old.withKeepBytes(25_000));
        for (String label : numbers(5)) {
            orders.send(new byte[10_000], label);
            orders.receive(ZERO);
        }

        await().untilAsserted(() ->
                assertThat(orders.getJournal().stream().map(Message::getLabel)).containsExactly("3", "4"));
    }

    @Test
    void aRetentionByAgeEmptiesADeadLetterQueue() {
        orders.send(living(ZERO, "a"));
        awaitCount(deadLetters, 1);

        admin.update(QueueName.DEAD_LETTER, same -> same, old -> old.withKeepMillis(1));

        awaitCount(deadLetters, 0);
    }
}
