package dev.lanner.server.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WatchingTest extends Bench {
    @Test
    void peekingFiresOnceForEachMessageInARunAndLeavesIt() {
        createOrders();
        send("a", "b");
        start("peeking", HANDLER);
        awaitCalls("a", "b");
        send("c");
        awaitCalls("a", "b", "c");

        start("peeking", HANDLER);

        awaitCalls("a", "b", "c", "a", "b", "c");
        assertThat(contents(ORDERS))
                .hasSize(3)
                .allMatch(message -> message.queued().deliveryCount() == 1);
    }

    @Test
    void peekingFiresOnceForAMessageThatAConsumerHolds() {
        createOrders();
        send("a", "b");
        client.start();
        ClientSession holder = client.openSession(AcknowledgeMode.TRANSACTED);
        assertThat(Source.untilCommit(holder.subscribe(ORDERS, "").receive(Duration.ZERO)))
                .isNotNull();

        start("peeking", HANDLER);
        awaitCalls("a", "b");
        holder.rollback();
        send("c");

        awaitCalls("a", "b", "c");
    }

    @Test
    void peekingGoesBackForAMoreUrgentArrival() {
        createOrders();
        var gate = new Semaphore(0);
        script = (message, context) -> gate.acquire();
        send("a", "b");
        start("peeking", HANDLER);
        awaitCalls("a");
        send(Map.of("body", "urgent", "priority", 8));
        gate.release(100);
        awaitCalls("a", "urgent", "b");

        send(Map.of("body", "again", "priority", 8));

        awaitCalls("a", "urgent", "b", "again");
    }

    @ParameterizedTest
    @EnumSource(names = {"ANY", "TRANSACTIONAL"})
    void peekingInParallelMissesAndRepeatsNothingAmongArrivalsOfEveryPriority(QueueProperties.Kind kind) {
        client.admin().create(ORDERS, QueueSettings.DEFAULT, QueueProperties.DEFAULT.withKind(kind));
        startWith("queue = 'orders'\nprocessing = 'peeking'\nserialized = false", "body-contains = '7'\n" + HANDLER);
        List<String> bodies =
                IntStream.range(0, 800).mapToObj(Integer::toString).toList();

        for (String body : bodies) {
            send(Map.of(
                    "body", body, "priority", body.hashCode() / 3 % 10, "delayMillis", body.endsWith("77") ? 20 : 0));
        }

        eventually(() -> assertThat(calls)
                .containsExactlyInAnyOrderElementsOf(
                        bodies.stream().filter(body -> body.contains("7")).toList()));
    }

    @Test
    void failureWhilePeekingStopsNoOtherRuleAndChargesNothing() {
        createOrders();
        script = (message, context) -> assertThat(context.arguments()).containsExactly("2");
        send("a", "b");
        start("peeking", HANDLER + "arguments = '1'", HANDLER + "arguments = '2'");

        awaitCalls("a1", "a2", "b1", "b2");
        assertThat(state()).containsEntry("failed", 2L);
        assertThat(contents(ORDERS))
                .hasSize(2)
                .allMatch(message -> message.queued().deliveryCount() == 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders;poison", "orders;journal", "system$;deadletter"})
    void watchesAQueueThatTheQueueManagerFills(String queue) {
        client.admin()
                .create(ORDERS, QueueSettings.DEFAULT.withMaxAttempts(1), QueueProperties.DEFAULT.withJournal(true));
        startWith("queue = '" + queue + "'\nprocessing = 'retrieval'", "body-does-not-contain = '?'\n" + HANDLER);
        eventually(() -> assertThat(state()).containsEntry("state", "running"));
        send("orders;poison", "orders;journal");
        client.start();
        var consumer = session.subscribe(ORDERS, "");

        Source.untilCommit(consumer.receive());
        session.rollback();
        Source.untilCommit(consumer.receive());
        session.commit();
        consumer.close();
        send(Map.of("body", "system$;deadletter", "timeToLiveMillis", 1));

        awaitCalls(queue);
        assertThat(state()).doesNotContainKey("lastError");
    }

    @ParameterizedTest
    @ValueSource(strings = {"peeking", "retrieval"})
    void isInertWithoutItsQueueAndResumesWithIt(String processing) {
        createOrders();
        send("a");
        start(processing, HANDLER);
        awaitCalls("a");
        eventually(() -> assertThat(orders().held()).isZero());

        client.admin().delete(ORDERS);
        eventually(() -> assertThat(state()).containsEntry("state", "inert"));
        assertThat(lastError()).contains("orders");
        createOrders();
        send("b");

        awaitCalls("a", "b");
        assertThat(state()).containsEntry("state", "running").doesNotContainKey("lastError");
    }

    @Test
    void startsInertIfItsQueueIsMissing() {
        start("retrieval", HANDLER);

        assertThat(lastError()).contains("orders");
        assertThat(state()).containsEntry("state", "inert");
    }

    @Test
    void disabledTriggerIsListedAndDoesNotEvenConnect() {
        var closed = new Connector(connector.url());
        closed.close();
        var root = file("""
                [[trigger]]
                name = 'off'
                queue = 'Orders'
                processing = 'transactional-retrieval'
                enabled = false
                [[trigger.rule]]
                label-contains = 'rush'
                priority-greater-than = 6
                url = 'https://hooks.example/secret?key=secret'
                """);

        try (Triggers triggers = Triggers.start(Triggers.read(root), closed)) {
            assertThat(triggers.states())
                    .containsExactly(Map.of(
                            "name",
                            "off",
                            "queue",
                            "orders",
                            "processing",
                            "transactional-retrieval",
                            "enabled",
                            false,
                            "serialized",
                            true,
                            "rules",
                            List.of(
                                    "If the label contains 'rush' and the priority is greater than 6, POST to https://hooks.example."),
                            "state",
                            "disabled",
                            "fired",
                            0L,
                            "failed",
                            0L));
        }
    }
}
