package dev.lanner.conformance.msmq.rules;

import static org.awaitility.Awaitility.await;

import dev.lanner.conformance.msmq.ApiFixture;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.Acknowledgment;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueue;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;

/** Adds the queue {@code receipts} and the queue manager's own three queues. */
abstract class RulesFixture extends ApiFixture {
    static final AcknowledgeTypes EVERY_RECEIPT = AcknowledgeTypes.FULL_RECEIVE.or(AcknowledgeTypes.POSITIVE_ARRIVAL);
    static final Duration BRIEFLY = Duration.ofMillis(30);

    MessageQueue receipts;
    MessageQueue deadLetters;
    MessageQueue transactionalDeadLetters;
    MessageQueue machineJournal;

    @BeforeEach
    void openQueues() {
        receipts = queues.create("receipts");
        deadLetters = queues.open(".\\Deadletter$");
        transactionalDeadLetters = queues.open(".\\XactDeadletter$");
        machineJournal = queues.open(".\\Journal$");
    }

    static Message message(String text, Consumer<Message> settings) {
        Message message = new Message(text);
        settings.accept(message);
        return message;
    }

    static Message at(MessagePriority priority, String text) {
        return message(text, message -> message.setPriority(priority));
    }

    static Message living(Duration time, String text) {
        return message(text, message -> message.setTimeToBeReceived(time));
    }

    /** It asks for every receipt, and to be a dead letter. */
    Message tracked(String text) {
        return message(text, message -> {
            message.setAdministrationQueue(receipts);
            message.setAcknowledgeType(EVERY_RECEIPT);
            message.setUseDeadLetterQueue(true);
        });
    }

    static List<Acknowledgment> classes(MessageQueue queue) {
        return queue.stream().map(Message::getAcknowledgment).toList();
    }

    static void awaitCount(MessageQueue queue, long count) {
        await().until(queue::getMessageCount, now -> now == count);
    }

    QueueStatus status(String queue) {
        return admin.describe(QueueName.parse(queue));
    }
}
