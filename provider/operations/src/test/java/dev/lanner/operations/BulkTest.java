package dev.lanner.operations;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Travel;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.operations.Tally.Skip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BulkTest extends QueuesFixture {
    private static final QueueName DEAD = QueueName.DEAD_LETTER;
    private static final QueueName POISON = ORDERS.poison();

    @ParameterizedTest
    @CsvSource({"ANY, TRANSACTIONAL", "TRANSACTIONAL, NON_TRANSACTIONAL", "NON_TRANSACTIONAL, ANY"})
    void aMoveBetweenQueuesOfAnyKindKeepsBytesAndOrder(Kind from, Kind to) {
        QueueName source = QueueName.parse("a");
        QueueName target = QueueName.parse("b");
        create(source, from);
        create(target, to);
        fill(source, 600);
        List<byte[]> before = messages(source).stream().map(WholeMessage::bytes).toList();

        assertThat(run(Bulk.move(source, target)).fields())
                .isEqualTo(Map.of("done", 600L, "skipped", 0L, "reasons", List.of()));

        assertThat(messages(source)).isEmpty();
        assertThat(messages(target)).extracting(WholeMessage::bytes).containsExactlyElementsOf(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"other", "orders;later"})
    void aMoveOutOfAPausedQueueKeepsTheClocksWhereTheyStood(String name) {
        QueueName target = QueueName.parse(name);
        send(
                ORDERS,
                "{'body':'late','delayMillis':3600000}",
                "{'body':'due','delayMillis':300,'timeToLiveMillis':600000}");
        await().until(() -> admin.describe(ORDERS).waiting() == 1);
        admin.pause(ORDERS);

        assertThat(run(Bulk.move(ORDERS, target)).done()).isEqualTo(2);

        List<QueuedMessage> moved = messages(target).stream()
                .sorted(Comparator.comparing(message -> view(message).id().counter()))
                .map(WholeMessage::queued)
                .toList();
        assertThat(moved.get(0).millisToWait()).isBetween(3_400_000L, 3_599_800L);
        assertThat(moved.get(1).millisLeft()).isBetween(400_000L, 599_800L);
        assertThat(moved.get(1).millisToWait()).isLessThanOrEqualTo(2);
    }

    @Test
    void onlyTheChosenMessagesGo() {
        send(
                ORDERS,
                "{'body':'a','priority':1}",
                "{'body':'b','priority':9}",
                "{'body':'c','priority':5}",
                "{'body':'d','priority':0}");
        long last = messages(ORDERS).get(3).queued().ref().lookupId();

        Bulk.move(ORDERS, OTHER).run(client, Choice.matching("JMSPriority <> 5").atMost(2), Watcher.NONE);
        Tally deleted = Bulk.delete(ORDERS).run(client, Choice.of(List.of(last, 7L, last)), Watcher.NONE);

        assertThat(texts(OTHER)).containsExactly("b", "a");
        assertThat(texts(ORDERS)).containsExactly("c");
        assertThat(deleted.done()).isOne();
        assertThat(deleted.skips()).extracting(Skip::firstLookupId).containsExactly(7L);
    }

    @Test
    void aRetryEndsAlthoughEveryMessageComesStraightBack() {
        List<String> texts = fill(ORDERS, 700);
        send(ORDERS, "{'body':'last','priority':0}");
        run(Bulk.move(ORDERS, POISON));
        Set<String> retried = new HashSet<>();

        Tally tally = Bulk.retry(POISON).run(client, Choice.ALL, (done, skipped, total) -> {
            retried.addAll(texts(ORDERS));
            run(Bulk.move(ORDERS, POISON));
            return true;
        });

        assertThat(tally.done()).isEqualTo(701);
        assertThat(tally.skipped()).isZero();
        assertThat(retried).containsAll(texts).contains("last");
    }

    @Test
    void aRetriedDeadLetterHasAFreshLifetimeAndNoSecondDelay() {
        send(ORDERS, "{'body':'a','deadLetter':true,'delayMillis':3600000,'timeToLiveMillis':7200000}");
        send(OTHER, "{'body':'b','deadLetter':true,'delayMillis':3600000}");
        MessageId id = view(messages(ORDERS).get(0)).id();
        admin.purge(ORDERS);
        admin.purge(OTHER);
        awaitDepth(DEAD, 2);
        long before = System.currentTimeMillis();

        assertThat(run(Bulk.retry(DEAD)).done()).isEqualTo(2);

        WholeMessage back = messages(ORDERS).get(0);
        assertThat(view(back).id()).isEqualTo(id);
        assertThat(view(back).timestamp()).isGreaterThanOrEqualTo(before);
        assertThat(back.queued().millisLeft()).isBetween(7_000_000L, 7_200_000L);
        assertThat(back.queued().millisToWait()).isZero();
        assertThat(messages(OTHER))
                .singleElement()
                .matches(message -> message.queued().millisToWait() == 0);
    }

    @Test
    void deadLettersThatCannotGoStayUnchargedWhileTheRestGoOn() {
        QueueName gone = QueueName.parse("gone");
        QueueName topic = QueueName.topic("news");
        create(gone, Kind.ANY);
        create(topic, Kind.ANY);
        admin.setMember(topic, gone, true);
        for (int i = 0; i < 5; i++) {
            Stream.of(gone, OTHER, ORDERS, topic)
                    .forEach(queue -> send(queue, "{'body':'%s','deadLetter':true}".formatted(queue)));
        }
        long twoOfThem = 2L * messages(OTHER).get(0).bytes().length;
        Stream.of(gone, OTHER, ORDERS).forEach(admin::purge);
        awaitDepth(DEAD, 20);
        admin.delete(gone);
        setQuota(OTHER, twoOfThem + "B");

        Tally tally = run(Bulk.retry(DEAD));

        assertThat(tally.done()).isEqualTo(7);
        assertThat(texts(ORDERS)).hasSize(5);
        assertThat(texts(OTHER)).hasSize(2);
        assertThat(tally.skips())
                .extracting(skip -> skip.messages() + " " + skip.reason())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("5 ").contains("'gone'"),
                        line -> assertThat(line).startsWith("5 ").contains("'topic:news'", "twice"),
                        line -> assertThat(line).startsWith("3 ").contains("'other'", "quota"));
        assertThat(messages(DEAD))
                .hasSize(13)
                .allMatch(message -> message.queued().deliveryCount() == 1);
    }

    @Test
    void aUserMovesOnlyWhatTheirRightsAllow() {
        send(ORDERS, "{'body':'a'}", "{'body':'b','replyTo':'orders'}", "{'body':'c'}");
        try (Client root = connectAsFirstUser()) {
            root.security().addUser("ann", PasswordHash.of("secret words", 1), false);
            root.security().changeRights(SecurityChange.How.ALLOW, "ann", Set.of(Right.RECEIVE), "orders");
            try (Client ann = connector.connect(new Login("ann", "secret words"))) {
                assertThatThrownBy(() -> Bulk.move(ORDERS, OTHER).run(ann, Choice.ALL, Watcher.NONE))
                        .hasMessageContaining("'other'");
                root.security().changeRights(SecurityChange.How.ALLOW, "ann", Set.of(Right.SEND), "other");

                Tally tally = Bulk.move(ORDERS, OTHER).run(ann, Choice.ALL, Watcher.NONE);

                assertThat(tally.done()).isEqualTo(2);
                assertThat(tally.skips())
                        .singleElement()
                        .matches(skip -> skip.reason().contains("'orders'"));
            }
            assertThat(root.admin().describe(ORDERS).messages()).isOne();
        }
    }

    @Test
    void aRetryDoesNotCarryADeadLetterToAQueueThatItsSenderMayNotSendTo(@TempDir Path folder) throws IOException {
        String body = "x".repeat(600_000);
        Path file = Files.writeString(folder.resolve("forged"), """
                {"destination":"orders","deadLetter":true,"body":"%s","properties":{"JMS_Lanner_UncheckedDestination":false}}
                {"destination":"OTHER","deadLetter":true,"body":"honest"}
                """.formatted(body));
        try (Client root = connectAsFirstUser();
                Client ann = connectAsSenderTo(OTHER, root)) {
            Import.run(ann, OTHER, file, false, Watcher.NONE, Watcher.NONE);
            root.admin().purge(OTHER);
            await().until(() -> root.admin().describe(DEAD).messages() == 2);

            Tally tally = Bulk.retry(DEAD).run(root, Choice.ALL, Watcher.NONE);

            assertThat(tally.done()).isOne();
            assertThat(tally.skips())
                    .singleElement()
                    .matches(skip -> skip.reason().contains("may not send there"));
            assertThat(root.admin().describe(ORDERS).messages()).isZero();
            assertThat(Bulk.move(DEAD, ORDERS)
                            .run(root, Choice.ALL, Watcher.NONE)
                            .done())
                    .isOne();
            try (ClientSession session = root.openSession(AcknowledgeMode.AUTOMATIC)) {
                MessageView moved = view(
                        requireNonNull(session.inventory(ORDERS, "", 0, true).next()));
                assertThat(moved.textBody()).isEqualTo(body);
                assertThat(Travel.hasUncheckedDestination(moved)).isTrue();
            }
        }
    }

    @Test
    void aMessageWhoseQueueForReceiptsIsGoneIsLeftOutWithThatReason() {
        QueueName receipts = QueueName.parse("receipts");
        create(receipts, Kind.ANY);
        send(ORDERS, "{'body':'a','acknowledge':2,'adminQueue':'receipts'}", "{'body':'b'}");
        admin.delete(receipts);

        try (Client operator = connector.connect()) {
            assertThat(Bulk.move(ORDERS, OTHER)
                            .run(operator, Choice.ALL, Watcher.NONE)
                            .skips())
                    .singleElement()
                    .matches(skip -> skip.reason().startsWith("It names 'receipts' for its receipts."));
        }
        assertThat(texts(OTHER)).containsExactly("b");
    }

    @Test
    void aMessageThatAConsumerHoldsIsLeftToIt() {
        fill(ORDERS, 3);
        long held = hold(client.openSession(AcknowledgeMode.TRANSACTED), ORDERS)
                .queued()
                .ref()
                .lookupId();

        Tally tally = run(Bulk.delete(ORDERS));

        assertThat(texts(ORDERS)).containsExactly("00000");
        assertThat(tally.skips())
                .singleElement()
                .matches(skip -> skip.firstLookupId() == held && skip.reason().startsWith("Held"));
    }

    @Test
    void workThatMakesNoSenseIsRefusedWhole() {
        fill(ORDERS, 1);

        assertThatThrownBy(() -> run(
                        Bulk.move(ORDERS, QueueName.parse(admin.describe(ORDERS).formatName()))))
                .hasMessageContaining("both 'orders'");
        assertThatThrownBy(() -> run(Bulk.move(ORDERS, QueueName.parse("othr"))))
                .hasMessageContaining("'other'");
        assertThatThrownBy(() -> run(Bulk.move(ORDERS, OTHER.poison())))
                .hasMessageContaining("Move them to 'other' first");
        assertThatThrownBy(() -> run(Bulk.retry(QueueName.MACHINE_JOURNAL))).hasMessageContaining("copies");
        assertThat(run(Bulk.retry(ORDERS)).skips())
                .singleElement()
                .matches(skip -> skip.reason().contains("'orders;poison'"));
        assertThat(texts(ORDERS)).hasSize(1);
    }

    @Test
    void aWatcherStopsTheWorkAfterABatchOfBoundedBytes() {
        String large = "{'body':'%s'}".formatted("x".repeat(600_000));
        send(ORDERS, large, large, large);

        Tally tally = Bulk.move(ORDERS, OTHER).run(client, Choice.ALL, (done, skipped, total) -> done == 0);

        assertThat(tally.wasStopped()).isTrue();
        assertThat(texts(OTHER)).extracting(String::length).containsExactly(600_000, 600_000);
        assertThat(texts(ORDERS)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"other, 100000", "orders;later, 60000"})
    void aMoveOverALinkThatKeepsBreakingLosesAndCopiesNothing(String name, int bytesPerLink) throws IOException {
        QueueName target = QueueName.parse(name);
        List<String> texts = fill(ORDERS, 4000);

        try (var relay = new CuttingRelay(port, bytesPerLink, 1000);
                Connector cut = relay.connector("30s");
                Client mover = cut.connect()) {
            assertThat(Bulk.move(ORDERS, target)
                            .run(mover, Choice.ALL, Watcher.NONE)
                            .done())
                    .isEqualTo(4000);
            assertThat(relay.cuts()).isGreaterThan(2);
        }

        assertThat(texts(target)).isEqualTo(texts);
        assertThat(messages(ORDERS)).isEmpty();
    }

    private Tally run(Bulk bulk) {
        return bulk.run(client, Choice.ALL, Watcher.NONE);
    }
}
