package dev.lanner.server.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.JMSException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetrievalTest extends Bench {
    private static final QueueName OUT = QueueName.parse("out");
    private static final String BY_BODY = "body-does-not-contain = 'skip'\n";

    /** Rules on headers go to a consumer's selector, and rules on the body take another way. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(strings = {"label-does-not-contain = 'skip'\n", BY_BODY})
    private @interface BothWays {}

    @BothWays
    void unmatchedMessagesStayUnchargedAndOthersGetThem(String condition) {
        createOrders();
        IntStream.range(0, 1200).forEach(number -> stage(Map.of("label", "skip", "body", "skip")));
        send("first");
        start("retrieval", condition + HANDLER);
        awaitCalls("first");
        send(Map.of("body", "urgent", "priority", 9));
        awaitCalls("first", "urgent");
        awaitOrders(1200, 0);

        assertThat(contents(ORDERS))
                .hasSize(1200)
                .allMatch(message -> message.queued().deliveryCount() == 1);
        client.start();
        assertThat(session.subscribe(ORDERS, "").receive(Duration.ZERO)).isNotNull();
    }

    @BothWays
    void failingActionIsRetriedAndThenPoisoned(String condition) {
        createOrders();
        script = (message, context) -> {
            if (message.getBody(String.class).equals("bad")) {
                throw new IllegalStateException("no\n\033[2Jstock");
            }
        };
        send("bad", "good");
        start("retrieval", condition + HANDLER);

        awaitOrders(0, 1);
        assertThat(calls).containsExactlyInAnyOrder("bad", "bad", "bad", "good");
        assertThat(state())
                .containsEntry("fired", 4L)
                .containsEntry("failed", 3L)
                .containsEntry("state", "running");
        assertThat(lastError())
                .startsWith("Rule 1 (call ")
                .contains("IllegalStateException at Bench.java:", "'no\\u000a\\u001b[2Jstock'");
    }

    @BothWays
    void orderedQueueWaitsForItsRetry(String condition) {
        client.admin().create(ORDERS, new QueueSettings(0, 0, 30, 30, true));
        script = (message, context) -> assertThat(calls).hasSizeGreaterThan(2);
        send("a", "b");
        start("retrieval", condition + HANDLER);

        awaitCalls("a", "a", "a", "b");
    }

    @BothWays
    void takesAMessageThatAnotherConsumerGivesBack(String condition) {
        createOrders();
        send("held", "free");
        client.start();
        ClientSession other = client.openSession(AcknowledgeMode.TRANSACTED);
        try (var consumer = other.subscribe(ORDERS, "")) {
            assertThat(Source.untilCommit(consumer.receive())).isNotNull();
        }
        start("retrieval", condition + HANDLER);
        awaitCalls("free");

        other.rollback();

        awaitCalls("free", "held");
    }

    @BothWays
    void waitsWhileItsQueueIsPaused(String condition) {
        createOrders();
        client.admin().pause(ORDERS);
        send("a");
        start("retrieval", condition + HANDLER);
        eventually(() -> assertThat(orders().consumers()).isPositive());
        assertThat(calls).isEmpty();

        client.admin().resume(ORDERS);

        awaitCalls("a");
    }

    @BothWays
    void runsNoMoreAtOnceThanItMay(String condition) {
        createOrders();
        var gate = new Semaphore(0);
        script = (message, context) -> gate.acquire();
        send("a", "b", "c", "d", "e");
        startWith("queue = 'orders'\nprocessing = 'retrieval'\nparallel = 3", condition + HANDLER);
        eventually(() -> assertThat(gate.getQueueLength()).isEqualTo(3));
        assertThat(orders().held()).isEqualTo(3);

        gate.release(5);

        awaitOrders(0, 0);
        assertThat(calls).containsExactlyInAnyOrder("a", "b", "c", "d", "e");
    }

    @Test
    void everyMatchingRuleFiresInOrderBeforeTheNextMessage() {
        createOrders();
        send("a", "b");
        start(
                "retrieval",
                HANDLER + "arguments = ['1']",
                HANDLER + "arguments = ['2']\nbody-contains = 'b'",
                HANDLER + "arguments = ['3']");

        awaitCalls("a1", "a3", "b1", "b2", "b3");
    }

    @ParameterizedTest
    @CsvSource({"transactional-retrieval, 1", "retrieval, 2"})
    void sendsOfAFailedAttemptCountOnlyOutsideATransaction(String processing, int sent) {
        createOrders();
        client.admin().create(OUT, QueueSettings.DEFAULT);
        script = (message, context) -> {
            context.send("out", context.createTextMessage("done"));
            assertThat(message.getJMSRedelivered()).isTrue();
        };
        send("a");
        start(processing, HANDLER);

        awaitOrders(0, 0);
        assertThat(contents(OUT)).extracting(Bodies::text).hasSize(sent).containsOnly("done");
    }

    @Test
    void refusedCommitCostsAnAttempt() {
        createOrders();
        client.admin().create(OUT, QueueSettings.DEFAULT, QueueProperties.DEFAULT.withQuotaBytes(1));
        script = (message, context) -> context.send("out", message);
        send("a");
        start("transactional-retrieval", HANDLER);

        awaitOrders(0, 1);
        assertThat(calls).hasSize(3);
        assertThat(lastError()).contains("quota");
    }

    @Test
    void handlerThatIgnoresItsTimeoutBlocksItsWorkerAndCannotSend() {
        client.admin().create(ORDERS, QueueSettings.DEFAULT.withMaxAttempts(1));
        client.admin().create(OUT, QueueSettings.DEFAULT);
        var gate = new Semaphore(0);
        var lateSend = new CompletableFuture<JMSException>();
        script = (message, context) -> {
            gate.acquireUninterruptibly();
            try {
                context.send("out", message);
            } catch (JMSException refusal) {
                lateSend.complete(refusal);
            }
        };
        send("a");
        start("transactional-retrieval", HANDLER + "timeout = '50ms'");
        awaitOrders(0, 1);
        eventually(() -> assertThat(state()).containsEntry("state", "blocked"));

        gate.release();

        eventually(() -> assertThat(state()).containsEntry("state", "running"));
        assertThat(lateSend).isCompleted();
        assertThat(lastError()).contains("timeout of 50ms");
        assertThat(contents(OUT)).isEmpty();
    }

    @BothWays
    void closeLetsARunningActionFinishAndTakesNoOther(String condition) {
        createOrders();
        var gate = new CountDownLatch(1);
        script = (message, context) -> gate.await();
        send("a", "b");
        Triggers triggers = start("retrieval", condition + HANDLER);
        awaitCalls("a");
        var closer = new Thread(triggers::close);
        closer.start();
        eventually(() -> assertThat(closer.getState()).isEqualTo(Thread.State.TIMED_WAITING));

        gate.countDown();

        eventually(() -> assertThat(closer.isAlive()).isFalse());
        assertThat(contents(ORDERS))
                .singleElement()
                .matches(message -> message.queued().deliveryCount() == 1)
                .extracting(Bodies::text)
                .isEqualTo("b");
        assertThat(state()).containsEntry("state", "stopped").containsEntry("failed", 0L);
    }

    @Test
    void closeEndsAnActionThatOutlastsTheGraceAndKeepsItsMessage() {
        createOrders();
        script = (message, context) -> new CountDownLatch(1).await();
        send("a");
        Triggers triggers = start("retrieval", HANDLER);
        awaitCalls("a");

        triggers.close(Duration.ofMillis(20));

        eventually(() -> assertThat(contents(ORDERS))
                .singleElement()
                .matches(message -> message.queued().deliveryCount() == 2));
    }
}
