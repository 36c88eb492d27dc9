package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_FORMAT_NAME;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_QUEUE_PATH_NAME;
import static dev.lanner.msmq.MessageQueueErrorCode.INVALID_PARAMETER;
import static dev.lanner.msmq.MessageQueueErrorCode.MACHINE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.QUEUE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION;
import static dev.lanner.msmq.MessageQueueTransactionType.SINGLE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.MessageQueue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class NamesTest extends RulesFixture {

    @Test
    void aPublicAndAPrivateQueueOfOneNameAreTwoQueues() {
        MessageQueue shop = queues.create(".\\orders");
        shop.send("public");
        queues.open(".\\PRIVATE$\\orders").send("private");

        assertThat(texts(shop)).containsExactly("public");
        assertThat(texts(orders)).containsExactly("private");
    }

    @Test
    void everySpellingSendsToAndReadsOneQueueInAnyLetterCase() {
        String host = orders.getMachineName();
        MessageQueue shop = queues.create(host + "\\Shop");
        shop.setLabel("The shop");

        assertAllReach(
                orders,
                ".\\private$\\orders",
                host + "\\private$\\orders",
                "DIRECT=OS:.\\private$\\orders",
                "FormatName:DIRECT=OS:" + host + "\\private$\\orders",
                "FormatName:DIRECT=TCP:127.0.0.1\\private$\\orders",
                "FormatName:" + orders.getFormatName());
        assertAllReach(
                shop,
                ".\\shop",
                "FormatName:DIRECT=OS:.\\shop",
                "FormatName:DIRECT=TCP:127.0.0.1\\shop",
                "FormatName:PUBLIC=" + shop.getId(),
                "Label:The shop");
    }

    @Test
    void aFormatNameHasAGuidWithoutBraces() {
        MessageQueue shop = queues.create(".\\shop");

        assertThat(shop.getFormatName()).isEqualTo("PUBLIC=" + shop.getId());
        assertThat(orders.getFormatName()).matches("PRIVATE=" + queues.getMachineId(".") + "\\\\[0-9a-f]{8}");
        assertFails(() -> queues.open("FormatName:PUBLIC={" + shop.getId() + "}"), ILLEGAL_FORMAT_NAME, "braces");
    }

    @Test
    void aQueueNameHasOneTo124Characters() {
        assertThat(queues.create(".\\private$\\" + "q".repeat(124)).getQueueName())
                .endsWith("\\" + "q".repeat(124));
        assertFails(() -> queues.create(".\\private$\\" + "q".repeat(125)), ILLEGAL_QUEUE_PATH_NAME, "124");
        assertFails(() -> queues.create(".\\private$\\"), ILLEGAL_QUEUE_PATH_NAME);
    }

    @Test
    void aComputerNameHasOneTo256VisibleAsciiCharacters() {
        for (String computer : List.of("", "c".repeat(257), "two words", "süd")) {
            assertFails(() -> queues.open(computer + "\\private$\\orders"), ILLEGAL_QUEUE_PATH_NAME, "computer");
        }
        assertFails(() -> queues.open("c".repeat(256) + "\\private$\\orders").send("a"), MACHINE_NOT_FOUND);
    }

    @Test
    void aForbiddenCharacterMakesABadPathOrABadFormatName() {
        for (String character : List.of("\\", "+", "\"", "\r", "\n", "@")) {
            String path = ".\\private$\\a" + character + "b";
            assertFails(() -> queues.create(path), ILLEGAL_QUEUE_PATH_NAME);
            assertFails(() -> queues.open("FormatName:DIRECT=OS:" + path), ILLEGAL_FORMAT_NAME);
        }
        assertFails(() -> queues.create(".\\private$\\a,b"), ILLEGAL_QUEUE_PATH_NAME);
        assertFails(() -> queues.create(".\\private$\\a;b"), ILLEGAL_QUEUE_PATH_NAME, ";");
    }

    @Test
    void aNameMayHaveSpacesAndAnyLetters() {
        queues.create(".\\private$\\Süße Grüße").send("a");

        assertThat(texts(queues.open(".\\private$\\SÜßE GRÜßE"))).containsExactly("a");
    }

    @Test
    void namesThatEndInADollarAreReserved() {
        assertFails(() -> queues.create(".\\private$\\order_queue$"), ILLEGAL_QUEUE_PATH_NAME, "reserved");
    }

    @Test
    void everySpellingOfAJournalReadsItAndRefusesSends() {
        MessageQueue shop = queues.create(".\\shop");
        for (MessageQueue queue : List.of(orders, shop)) {
            queue.setUseJournalQueue(true);
            queue.send(queue.getPath());
            queue.receive(ZERO);
            assertReadOnly(
                    queue.getPath(),
                    ".\\" + queue.getQueueName() + "\\Journal$",
                    "FormatName:DIRECT=OS:.\\" + queue.getQueueName() + ";JOURNAL",
                    "FormatName:" + queue.getFormatName() + ";JOURNAL");
        }
    }

    @Test
    void everySpellingOfASystemQueueReadsItAndRefusesSends() {
        orders.send(message("JOURNAL", message -> message.setUseJournalQueue(true)));
        orders.send(living(ZERO, "DEADLETTER"));
        ledger.send(living(ZERO, "DEADXACT"), SINGLE);
        awaitCount(deadLetters, 1);
        awaitCount(transactionalDeadLetters, 1);

        Map.of("JOURNAL", "Journal$", "DEADLETTER", "Deadletter$", "DEADXACT", "XactDeadletter$")
                .forEach((suffix, path) -> assertReadOnly(
                        suffix,
                        ".\\" + path,
                        "FormatName:DIRECT=OS:.\\SYSTEM$;" + suffix,
                        "FormatName:DIRECT=TCP:127.0.0.1\\SYSTEM$;" + suffix,
                        "FormatName:MACHINE=" + queues.getMachineId(".") + ";" + suffix));
    }

    @Test
    void aMissingLocalQueueIsNotFoundAndIsNotCreated() {
        for (String path : List.of(
                ".\\private$\\missing", "FormatName:DIRECT=OS:.\\missing", "FormatName:PUBLIC=" + UUID.randomUUID())) {
            MessageQueue missing = queues.open(path);
            assertFails(() -> missing.send("a"), QUEUE_NOT_FOUND);
            assertFails(() -> missing.peek(ZERO), QUEUE_NOT_FOUND);
            assertFails(() -> missing.receive(ZERO), QUEUE_NOT_FOUND);
            assertThat(queues.exists(path)).isFalse();
        }
    }

    @Test
    void aLabelMustBelongToExactlyOnePublicQueue() {
        orders.setLabel("Depot");
        assertFails(() -> queues.open("Label:Depot").send("a"), QUEUE_NOT_FOUND, "Depot");

        queues.create(".\\north").setLabel("Depot");
        queues.create(".\\south").setLabel("Depot");
        assertFails(() -> queues.open("Label:Depot").send("a"), INVALID_PARAMETER, "north", "south");
    }

    @Test
    void aSearchByLabelIgnoresLetterCaseAsALabelPathDoes() {
        queues.create(".\\north").setLabel("Depot");

        assertThat(queues.getPublicQueuesByLabel("DEPOT"))
                .extracting(MessageQueue::getQueueName)
                .containsExactly("north");
    }

    @Test
    void aQueueThatWasFoundByLabelHasItsJournalAndSubqueues() {
        queues.create(".\\shop").setLabel("Shop");
        MessageQueue shop = queues.open("Label:Shop");
        shop.setUseJournalQueue(true);
        shop.send("a");

        shop.move(shop.peek(ZERO).getLookupId(), shop.getSubqueue("later"));
        shop.getSubqueue("later").receive(ZERO);

        assertThat(texts(shop.getJournal())).containsExactly("a");
    }

    @Test
    void otherTransportsAreRefused() {
        for (String name : List.of("DIRECT=HTTP://localhost/msmq/private$/orders", "MULTICAST=234.1.1.1:8001")) {
            assertFails(() -> queues.open("FormatName:" + name), UNSUPPORTED_FORMAT_NAME_OPERATION);
        }
    }

    @Test
    void aNameThatListsSeveralQueuesIsOnlyForSending() {
        MessageQueue both = queues.open("FormatName:DIRECT=OS:.\\private$\\orders,DIRECT=OS:.\\private$\\receipts");
        both.send("a");

        assertThat(texts(orders)).containsExactly("a");
        assertThat(texts(queues.open("receipts"))).containsExactly("a");
        assertFails(() -> both.peek(ZERO), UNSUPPORTED_FORMAT_NAME_OPERATION);
        assertFails(() -> both.receive(ZERO), UNSUPPORTED_FORMAT_NAME_OPERATION);
    }

    @Test
    void anUnknownDistributionListIsNotFound() {
        assertFails(() -> queues.open("FormatName:DL=" + UUID.randomUUID()).send("a"), QUEUE_NOT_FOUND);
    }

    @Test
    void aFormatNameDoesNotReachALaterQueueOfTheSamePath() {
        MessageQueue old = queues.open("FormatName:" + orders.getFormatName());
        queues.delete("FormatName:DIRECT=OS:.\\private$\\orders");
        queues.create("orders");

        assertFails(() -> old.send("a"), QUEUE_NOT_FOUND);
        queues.open("FormatName:DIRECT=OS:.\\private$\\orders").send("b");
        assertThat(texts(orders)).containsExactly("b");
    }

    private void assertAllReach(MessageQueue queue, String... paths) {
        for (String path : paths) {
            queues.open(path.toUpperCase(Locale.ROOT)).send(path);
            assertThat(texts(queue)).containsExactly(path);
            assertThat(text(queues.open(path.toLowerCase(Locale.ROOT)).receive(ZERO)))
                    .isEqualTo(path);
        }
    }

    private void assertReadOnly(String content, String... paths) {
        for (String path : paths) {
            assertThat(texts(queues.open(path))).as(path).containsExactly(content);
            assertFails(() -> queues.open(path).send("a"), UNSUPPORTED_FORMAT_NAME_OPERATION);
        }
    }
}
