package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE;
import static dev.lanner.msmq.MessageQueueErrorCode.INSUFFICIENT_RESOURCES;
import static dev.lanner.msmq.MessageQueueErrorCode.LABEL_TOO_LONG;
import static dev.lanner.msmq.MessageQueueErrorCode.PROPERTY_NOT_ALLOWED;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerProperties;
import dev.lanner.manager.QueueManager;
import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueErrorCode;
import dev.lanner.msmq.format.ActiveXMessageFormatter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MessagePropertiesTest extends RulesFixture {

    @Test
    void aPlainMessageAsksForNoReceiptOrCopy() {
        orders.send(new Message());
        Message read = orders.receive(ZERO);

        assertThat(read.getBodyBytes()).isEmpty();
        assertThat(read.getBodyType()).isZero();
        assertThat(read.getAppSpecific()).isZero();
        assertThat(read.getExtension()).isEmpty();
        assertThat(read.getAcknowledgeType()).isEqualTo(AcknowledgeTypes.NONE);
        assertThat(read.getAdministrationQueue()).isNull();
        assertThat(read.getDeadLetterQueue()).isNull();
        assertThat(read.isUseJournalQueue()).isFalse();
        assertThat(read.getTimeToReachQueue()).isEqualTo(Message.INFINITE_TIMEOUT);
    }

    @Test
    void theQueueManagerSetsTheSourceTheTimesAndTheCounts() {
        Instant before = Instant.now().minusSeconds(1);
        orders.send("a");
        Message read = orders.receive(ZERO);

        assertThat(read.getSourceMachine()).isEqualTo(queues.getMachineId("."));
        assertThat(List.of(read.getSentTime(), read.getArrivedTime()))
                .allSatisfy(
                        time -> assertThat(time).isBetween(before, Instant.now().plusSeconds(1)));
        assertThat(read.getAcknowledgment().value()).isZero();
        assertThat(read.getAbortCount()).isZero();
        assertThat(read.getMoveCount()).isZero();
        assertThat(read.getLastMoveTime()).isNull();
        assertThat(read.isAuthenticated()).isFalse();
    }

    @Test
    void aSenderCannotSetTheClass() {
        assertFails(() -> new Message().setProperty(LannerProperties.CLASS, 2), PROPERTY_NOT_ALLOWED);
    }

    @Test
    void anOversizedSendFailsAtOnce() {
        byte[] body = new byte[QueueManager.DEFAULT_MESSAGE_BYTES_MAX + 1];

        assertFails(() -> orders.send(body), INSUFFICIENT_RESOURCES, "" + body.length);
        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void aLabelHas249CharactersAndNoNul() {
        orders.send("a", "é".repeat(249));

        assertThat(orders.receive(ZERO).getLabel()).isEqualTo("é".repeat(249));
        assertFails(() -> orders.send("a", "😀".repeat(125)), LABEL_TOO_LONG);
        assertFails(() -> orders.send("a", "a\0b"), ILLEGAL_PROPERTY_VALUE, "NUL");
    }

    @Test
    void anIdIsTheManagersGuidAndACounterThatRisesAcrossQueues() {
        Message message = new Message("a");
        List<Long> counters = new ArrayList<>();
        for (MessageQueue queue : List.of(orders, receipts, orders)) {
            queue.send(message);
            assertThat(message.getId())
                    .matches(queues.getMachineId(".") + "\\\\[0-9]+")
                    .isLowerCase();
            counters.add(Long.valueOf(message.getId().substring(37)));
        }

        assertThat(counters).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void anEmptyCorrelationIdIsUnset() {
        Message message = new Message("a");
        message.setCorrelationId("caf195ea-615c-4264-ae08-11a4e60194c0\\20503");
        orders.send(message);
        message.setCorrelationId("");
        orders.send(message);

        assertThat(orders.stream().map(Message::getCorrelationId))
                .containsExactly(
                        "caf195ea-615c-4264-ae08-11a4e60194c0\\20503", "00000000-0000-0000-0000-000000000000\\0");
    }

    @Test
    void theEightPrioritiesHaveDotNetsNames() {
        assertThat(MessagePriority.values())
                .extracting(priority -> priority.value() + " " + priority)
                .containsExactly(
                        "0 LOWEST",
                        "1 VERY_LOW",
                        "2 LOW",
                        "3 NORMAL",
                        "4 ABOVE_NORMAL",
                        "5 HIGH",
                        "6 VERY_HIGH",
                        "7 HIGHEST");
    }

    @Test
    void aQueueObjectsFormatterAndDefaultsAreItsOwnAndSkipMessages() {
        orders.setFormatter(new ActiveXMessageFormatter());
        orders.getDefaultPropertiesToSend().setLabel("default");

        orders.send(258);
        orders.send(new Message(258));
        queues.open("orders").send(258);

        assertThat(orders.stream().map(message -> message.getBodyType() + message.getLabel()))
                .containsExactly("3default", "0", "0");
    }

    @Test
    void aResponseQueueIsOnlyCarried() {
        orders.send(message("a", message -> message.setResponseQueue(queues.open("nowhere"))));

        assertThat(orders.receive(ZERO).getResponseQueue().getPath()).isEqualTo("nowhere");
    }

    @Test
    void errorCodesAreMsmqsFailureResults() {
        assertThat(MessageQueueErrorCode.values())
                .extracting(code -> "%08X %s".formatted(code.value(), code))
                .containsExactly(
                        "C00E0001 GENERIC",
                        "C00E0003 QUEUE_NOT_FOUND",
                        "C00E0005 QUEUE_EXISTS",
                        "C00E0006 INVALID_PARAMETER",
                        "C00E0007 INVALID_HANDLE",
                        "C00E0008 OPERATION_CANCELED",
                        "C00E0009 SHARING_VIOLATION",
                        "C00E000B SERVICE_NOT_AVAILABLE",
                        "C00E000D MACHINE_NOT_FOUND",
                        "C00E0011 ILLEGAL_USER",
                        "C00E0014 ILLEGAL_QUEUE_PATH_NAME",
                        "C00E0018 ILLEGAL_PROPERTY_VALUE",
                        "C00E001B IO_TIMEOUT",
                        "C00E001C ILLEGAL_CURSOR_ACTION",
                        "C00E001D MESSAGE_ALREADY_RECEIVED",
                        "C00E001E ILLEGAL_FORMAT_NAME",
                        "C00E0020 UNSUPPORTED_FORMAT_NAME_OPERATION",
                        "C00E0025 ACCESS_DENIED",
                        "C00E0027 INSUFFICIENT_RESOURCES",
                        "C00E002A MESSAGE_STORAGE_FAILED",
                        "C00E0033 COMPUTER_DOES_NOT_SUPPORT_ENCRYPTION",
                        "C00E003E PROPERTY_NOT_ALLOWED",
                        "C00E003F INSUFFICIENT_PROPERTIES",
                        "C00E0045 UNSUPPORTED_ACCESS_MODE",
                        "C00E0050 TRANSACTION_USAGE",
                        "C00E0051 TRANSACTION_SEQUENCE",
                        "C00E0055 MISSING_CONNECTOR_TYPE",
                        "C00E0058 TRANSACTION_ENLIST",
                        "C00E005A QUEUE_DELETED",
                        "C00E005D LABEL_TOO_LONG",
                        "C00E0064 ILLEGAL_OPERATION",
                        "C00E0069 REMOTE_MACHINE_NOT_AVAILABLE",
                        "C00E006A UNSUPPORTED_OPERATION",
                        "C00E0088 MESSAGE_NOT_FOUND",
                        "C00E009B MESSAGE_NOT_AUTHENTICATED",
                        "C00E009C MESSAGE_LOCKED_UNDER_TRANSACTION");
    }
}
