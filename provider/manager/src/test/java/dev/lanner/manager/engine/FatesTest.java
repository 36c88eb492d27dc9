package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a message is after a move, a purge or a delete, and whose quota it counts against. */
class FatesTest {
    private final Rig rig = new Rig();
    private final WireClient client = rig.client().create("q");

    @Test
    void queueThatIsDeletedAfterARestartStaysDeleted() {
        client.send("q", Letter.of(1));
        client.reader("q").next();
        crash();

        client.call(new QueueOperation.DeleteQueue("q"));
        crash();

        assertRefused(ErrorCode.QUEUE_NOT_FOUND, () -> client.status("q"));
    }

    @Test
    void purgedMessagesAreNotDeliveredFromMemoryAndFreeTheMachinesQuota() {
        client.call(new ManagerOperation.SetMachineQuota(1_000));
        client.send("q", Letter.of("purged").sized(600));

        client.call(new QueueOperation.PurgeQueue("q"));
        client.send("q", Letter.of("new").sized(600));

        assertThat(client.reader("q").drain()).containsExactly("new");
    }

    @Test
    void preparedSendsAndPoisonMessagesCountAgainstQuotas() {
        client.create("small", QueueProperties.DEFAULT.withQuotaBytes(1_000));
        client.send("small", Letter.of("poison").sized(600));
        var reader = client.reader("small");
        MessageRef poison = reader.next().ref();
        reader.reportHanded();
        client.call(new MessageOperation.Poison(poison));
        assertRefused(
                ErrorCode.QUOTA_EXCEEDED,
                () -> client.send("small", Letter.of(1).sized(600)));

        client.call(new ManagerOperation.SetMachineQuota(1_700));
        client.take(1, BranchStep.START);
        client.post("q", Letter.of("promised").sized(600), true);
        client.take(1, BranchStep.END, BranchStep.PREPARE);
        assertRefused(
                ErrorCode.QUOTA_EXCEEDED, () -> client.send("q", Letter.of(2).sized(600)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void moveInAPreparedBranchArrivesUnlessItsQueueIsPurgedMeanwhile(boolean purged) {
        client.send("q", Letter.of(1).deadLetter(true));
        client.take(1, BranchStep.START);
        var reader = client.reader("q");
        MessageRef message = reader.next().ref();
        reader.reportHanded();
        client.call(new MessageOperation.MoveAtCommit(message, "q;later"));
        client.take(1, BranchStep.END, BranchStep.PREPARE);
        if (purged) {
            client.call(new QueueOperation.PurgeQueue("q"));
        }

        client.take(1, BranchStep.COMMIT);

        assertThat(client.texts("q;later")).hasSize(purged ? 0 : 1);
        assertThat(reasonsIn("system$;deadletter")).isEqualTo(purged ? List.of(Reason.QUEUE_PURGED) : List.of());
    }

    @Test
    void messageThatIsHeldDuringAPurgeLeavesOneDeadLetterEvenAfterACrash() {
        client.send("q", Letter.of(1).deadLetter(true));
        client.reader("q").next();
        client.call(new QueueOperation.PurgeQueue("q"));

        client.rollback();
        crash();

        assertThat(reasonsIn("system$;deadletter")).containsExactly(Reason.QUEUE_PURGED);
    }

    @Test
    void expressMessageIsReportedWhenItIsPurgedOrExpires() {
        client.create("receipts");
        client.send("q", askingForFailures(Letter.of(1).express().living(1_000)));
        rig.advance(1_000);
        client.send("q", askingForFailures(Letter.of(2).express()));
        client.call(new QueueOperation.PurgeQueue("q"));

        assertThat(reasonsIn("receipts")).containsExactly(Reason.EXPIRED, Reason.QUEUE_PURGED);
    }

    @Test
    void expressMessageOfATransactionWaitsForTheFlushOfItsCommit() {
        var reader = rig.client().reader("q");
        reader.readAhead(10);
        client.post("q", Letter.of("express").express(), true);
        client.post("q", Letter.of("persistent"), true);

        client.postCommit();
        rig.engine.endTurn();
        assertThat(reader.buffer).isEmpty();

        rig.settle();
        assertThat(reader.buffer).hasSize(2);
    }

    @Test
    void expressMessagesThatUrgentOnesPushOutOfMemoryAreStillReceived() {
        var sender = new Rig(1, 64_000).client().create("q");
        for (int n = 0; n < 100; n++) {
            sender.send("q", Letter.of(n).express().sized(2_000).priority(n / 10));
        }

        assertThat(sender.reader("q").drain())
                .hasSize(100)
                .doesNotHaveDuplicates()
                .startsWith("90")
                .endsWith("9");
    }

    @Test
    void laterTimersRingAfterTheFirstHasAndTheCountOfWaitingMessagesFollows() {
        client.send("q", Letter.of(1).delayed(100), Letter.of(2).delayed(500), Letter.of(3));
        assertThat(client.status("q").waiting()).isEqualTo(2);

        rig.advance(200);
        assertThat(client.status("q").waiting()).isEqualTo(1);
        rig.advance(400);
        assertThat(client.status("q").waiting()).isZero();
    }

    @Test
    void lookUpThroughTheStoresIndexFindsAnExpressMessageThatIsOnlyInMemory() {
        client.sendAll(
                "q",
                IntStream.range(0, 300).mapToObj(n -> Letter.of(n).express().correlated("c" + n)));

        assertThat(client.reader("q", "JMSCorrelationID = 'c299'", false).drain())
                .containsExactly("299");
    }

    @Test
    void lookUpFindsAnExpressMessageThatLeavesMemoryAfterTheStoreHasAnswered() {
        client.sendAll(
                "q",
                IntStream.range(0, 300).mapToObj(n -> Letter.of(n).express().correlated("c" + n)));
        var reader = client.reader("q", "JMSCorrelationID = 'c299'", false);
        reader.ask(ConsumerOperation.Need.NOW, 0);
        rig.engine.endTurn();
        rig.flush();
        while (rig.work()) {}

        for (int n = 0; n < 12; n++) {
            client.post("q", Letter.of("urgent").express().priority(9).sized(200_000), false);
        }
        rig.settle();

        assertThat(reader.buffer).extracting(Letter::textOf).containsExactly("299");
    }

    @Test
    void seizedMessageGoesToNoConsumer() {
        client.send("q", Letter.of("seized"), Letter.of("free"));
        long first = client.browse("q", "").get(0).ref().lookupId();

        client.call(new MessageOperation.Seize("q", List.of(first), MessageOperation.Seize.Purpose.DISCARD, ""));

        assertThat(rig.client().reader("q").drain()).containsExactly("free");
    }

    private static Letter askingForFailures(Letter letter) {
        return letter.with(PropertyNames.ACKNOWLEDGE, 12).with(PropertyNames.ADMIN_QUEUE, "receipts");
    }

    private List<Reason> reasonsIn(String queue) {
        return client.browse(queue, "").stream().map(QueuedMessage::reason).toList();
    }

    private void crash() {
        rig.flush();
        rig.crashAndRestart();
        client.reconnect();
    }
}
