package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE;
import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static dev.lanner.msmq.MessageQueueErrorCode.PROPERTY_NOT_ALLOWED;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.msmq.MessageQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class QueuePropertiesTest extends RulesFixture {

    @Test
    void aNewQueueHasMsmqsDefaults() {
        MessageQueue shop = queues.create(".\\shop");

        assertThat(shop.getId()).isNotEqualTo(queues.create(".\\other").getId());
        assertThat(shop.getCategory()).isEqualTo(new UUID(0, 0));
        assertThat(shop.getLabel()).isEmpty();
        assertThat(shop.getBasePriority()).isZero();
        assertThat(shop.isUseJournalQueue()).isFalse();
        assertThat(shop.isTransactional()).isFalse();
        assertThat(shop.getMaximumJournalSize()).isEqualTo(0xFFFF_FFFFL);
        assertThat(shop.getLastModifyTime()).isEqualTo(shop.getCreateTime());
        assertThat(Duration.between(shop.getCreateTime(), Instant.now()).abs()).isLessThan(PATIENCE);
    }

    @Test
    void aChangeMovesTheModifyTimeAndNotTheCreateTime() {
        Instant created = orders.getCreateTime();

        await().until(() -> {
            orders.setLabel(UUID.randomUUID().toString());
            return orders.getLastModifyTime().isAfter(created);
        });

        assertThat(orders.getCreateTime()).isEqualTo(created);
    }

    @Test
    void aValueOutOfRangeIsRefused() {
        MessageQueue shop = queues.create(".\\shop");
        shop.setLabel("l".repeat(124));
        shop.setBasePriority(Short.MIN_VALUE);

        assertFails(() -> shop.setLabel("l".repeat(125)), ILLEGAL_PROPERTY_VALUE, "124");
        assertFails(() -> shop.setBasePriority(32_768), ILLEGAL_PROPERTY_VALUE, "32768");
        assertFails(() -> shop.setMaximumJournalSize(1L << 32), ILLEGAL_PROPERTY_VALUE);
        assertThat(shop.getLabel()).hasSize(124);
        assertThat(shop.getBasePriority()).isEqualTo(Short.MIN_VALUE);
    }

    @Test
    void aFixedPropertyCannotBeChanged() {
        assertFails(() -> deadLetters.setLabel("a"), PROPERTY_NOT_ALLOWED);
        assertThatThrownBy(() -> admin.update(
                        QueueName.parse("orders"),
                        same -> same,
                        old -> old.withKind(QueueProperties.Kind.TRANSACTIONAL)))
                .hasMessageContaining("kind is fixed");
        assertThat(orders.isTransactional()).isFalse();
    }

    @Test
    void aJournalAndTheSystemQueuesAreThereFromTheStartAndCanBeEmptied() {
        for (MessageQueue queue : List.of(orders.getJournal(), machineJournal, deadLetters, transactionalDeadLetters)) {
            assertFails(() -> queue.receive(ZERO), IO_TIMEOUT);
        }
        orders.send(message("a", message -> message.setUseJournalQueue(true)));

        assertThat(machineJournal.purge()).isOne();
        assertThat(texts(machineJournal)).isEmpty();
    }

    @Test
    void aPrivateQueueIgnoresABasePriority() {
        orders.setBasePriority(5);

        assertThat(orders.getBasePriority()).isZero();
    }

    @Test
    void aBasePriorityChangesNoOrder() {
        MessageQueue shop = queues.create(".\\shop");
        shop.send("first");
        shop.setBasePriority(100);
        shop.send("second");

        assertThat(texts(shop)).containsExactly("first", "second");
    }
}
