package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdministrationTest {
    private static final String DEAD = "system$;deadletter";

    private final Rig rig = new Rig();
    private final WireClient client = rig.client().create("orders");

    @Test
    void missingQueueShowsNearNames() {
        assertThatThrownBy(() -> client.send("ordres", Letter.of("a")))
                .hasMessage("Queue 'ordres' does not exist. Did you mean 'orders'?");
    }

    @Test
    void everySpellingNamesTheSameQueue() {
        client.send(".\\Private$\\ORDERS", Letter.of("a"));
        assertThat(client.texts("Orders")).containsExactly("a");
        assertThatThrownBy(() -> client.create("ORDERS")).hasMessageContaining("already exists");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders;poison", DEAD})
    void queuesOfTheQueueManagerCannotBeSentToCreatedOrDeleted(String name) {
        assertThatThrownBy(() -> client.send(name, Letter.of("a"))).hasMessageContaining("Only the queue manager");
        assertThatThrownBy(() -> client.create(name)).hasMessageContaining("cannot be created");
        assertThatThrownBy(() -> client.call(new QueueOperation.DeleteQueue(name)))
                .hasMessageContaining("cannot be deleted");
    }

    @Test
    void purgeIsWholeAtOnceEvenIfACrashCutsItsSweepShort() {
        client.sendAll(
                "orders", IntStream.range(0, 10_000).mapToObj(n -> Letter.of(n).deadLetter(n % 5000 == 4999)));
        long purge = client.post(new QueueOperation.PurgeQueue("orders"), true);
        client.post("orders", Letter.of("after"), false);
        rig.engine.endTurn();
        rig.flush();
        assertThat(((Response.Done) client.answers.get(purge)).value()).isEqualTo(10_000);
        rig.crashAndRestart();

        var after = rig.client();
        assertThat(after.texts("orders")).containsExactly("after");
        assertThat(after.status("orders").messages()).isEqualTo(1);
        assertThat(after.texts(DEAD)).containsExactly("4999", "9999");
        assertThat(after.browse(DEAD, "")).allMatch(message -> message.reason() == Reason.QUEUE_PURGED);
    }

    @Test
    void messageHeldDuringAPurgeIsConsumedOnCommitAndPurgedOnRollback() {
        client.send(
                "orders",
                Letter.of("committed").deadLetter(true),
                Letter.of("rolled back").deadLetter(true));
        var second = rig.client();
        client.reader("orders").next();
        second.reader("orders").next();
        rig.client().call(new QueueOperation.PurgeQueue("orders"));
        client.commit();
        second.rollback();
        assertThat(client.status("orders").messages()).isZero();
        assertThat(client.texts(DEAD)).containsExactly("rolled back");
    }

    @Test
    void messageHeldDuringAPurgeKeepsItsDeadLetterAcrossACrash() {
        client.send("orders", Letter.of("held").deadLetter(true));
        client.reader("orders").next();
        rig.client().call(new QueueOperation.PurgeQueue("orders"));
        rig.tick();
        rig.crashAndRestart();
        assertThat(rig.client().texts(DEAD)).containsExactly("held");
    }

    @Test
    void deleteEndsConsumersAndTransactionsAndANewQueueOfThatNameStartsEmpty() {
        client.send("orders", Letter.of("a"), Letter.of("express").express().deadLetter(true));
        var reader = client.reader("orders");
        client.post("orders", Letter.of("uncommitted"), true);
        rig.client().call(new QueueOperation.DeleteQueue("orders"));
        assertThat(reader.cancelled).isEqualTo(ErrorCode.QUEUE_DELETED);
        assertThat(client.browse(DEAD, "")).extracting(QueuedMessage::reason).containsExactly(Reason.QUEUE_DELETED);

        rig.client().create("orders");
        assertThatThrownBy(client::commit).hasMessageContaining("deleted before the commit");
        rig.crashAndRestart();
        assertThat(rig.client().texts("orders")).isEmpty();
    }

    @Test
    void listIsInNameOrderAndLeavesOutSubqueues() {
        client.create("alpha").status("alpha;poison");
        var all = (Response.Queues) client.call(new QueueOperation.ListQueues(""));
        assertThat(all.queues()).extracting(QueueStatus::name).containsExactly("alpha", "orders", DEAD);
    }

    @Test
    void temporaryQueueIsReadOnlyByItsOwnerSurvivesARestartAndEndsWithIt() {
        String name = QueueName.temporary(client.id, 1).toString();
        client.create(name);
        rig.crashAndRestart();
        var other = rig.client();
        other.send(name, Letter.of("reply"), Letter.of("unread").deadLetter(true));
        assertThatThrownBy(() -> other.reader(name)).hasMessageContaining("Only the connection that created");

        client.reconnect();
        assertThat(client.reader(name).nextText()).isEqualTo("reply");
        assertThatThrownBy(() -> client.call(new QueueOperation.DeleteQueue(name)))
                .hasMessageContaining("close its consumers");
        client.call(new SessionOperation.Goodbye());
        assertThatThrownBy(() -> other.status(name)).hasMessageContaining("is gone");
        assertThat(other.texts(DEAD)).isEmpty();
    }
}
