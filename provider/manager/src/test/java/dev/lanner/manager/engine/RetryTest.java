package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.SessionOperation;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetryTest {
    private final Rig rig = new Rig();
    private final WireClient client = rig.client();

    @Test
    void failingMessageIsRetriedAtOnceThenWithDoublingDelaysAndThenPoisoned() {
        client.create("q").send("q", Letter.of("bad"));
        var reader = client.reader("q");
        for (int attempt = 1; attempt <= 18; attempt++) {
            if (attempt > 6) {
                rig.advance(Math.min(1000L << (attempt - 7), 30 * 60_000) - 1);
                assertThat(reader.next()).as("just before attempt %d", attempt).isNull();
                rig.advance(1);
            }
            assertThat(reader.next().deliveryCount()).isEqualTo(attempt);
            client.rollback();
        }
        rig.crashAndRestart();

        var after = rig.client();
        assertThat(after.status("q"))
                .extracting(QueueStatus::messages, QueueStatus::poisoned)
                .containsExactly(0L, 1L);
        QueuedMessage poisoned = after.reader("Q;Poison").next();
        assertThat(Letter.textOf(poisoned)).isEqualTo("bad");
        assertThat(poisoned.reason()).isEqualTo(Reason.TOO_MANY_ATTEMPTS);
    }

    @Test
    void othersPassAMessageThatWaitsAndItReturnsToItsPlace() {
        client.create("q", new QueueSettings(0, 0, 1000, 1000, false))
                .send("q", Letter.of("a"), Letter.of("b"), Letter.of("c"));
        var reader = client.reader("q");
        reader.next();
        client.rollback();
        assertThat(reader.nextText()).isEqualTo("b");
        rig.advance(1000);
        assertThat(reader.drain()).containsExactly("a", "c");
    }

    @Test
    void orderedQueueWaitsForItsRetryAndSaysSo() {
        client.create("q", new QueueSettings(0, 0, 1000, 1000, true)).send("q", Letter.of("a"), Letter.of("b"));
        client.reader("q").next();
        client.rollback();
        rig.crashAndRestart();

        var after = rig.client();
        var reader = after.reader("q");
        assertThat(reader.next()).isNull();
        assertThat(after.status("q").holdUp()).contains("ordered", "1s");
        rig.advance(1000);
        assertThat(reader.drain()).containsExactly("a", "b");
    }

    @Test
    void consumerCanPoisonAMessageAtOnceWhateverBecomesOfItsTransaction() {
        client.create("q").send("q", Letter.of("good"), Letter.of("bad"));
        var reader = client.reader("q");
        reader.next();
        MessageRef bad = reader.next().ref();
        reader.reportHanded();
        client.call(new MessageOperation.Poison(bad));
        client.rollback();
        assertThat(client.texts("q")).containsExactly("good");
        assertThat(client.browse("q;poison", ""))
                .extracting(QueuedMessage::reason)
                .containsExactly(Reason.REJECTED);
    }

    @Test
    void messageThatKeepsFailingInThePoisonQueueStaysThere() {
        client.create("q", QueueSettings.DEFAULT.withMaxAttempts(1)).send("q", Letter.of("bad"));
        client.reader("q").next();
        client.rollback();
        var reader = client.reader("q;poison");
        for (int attempt = 1; attempt <= 30; attempt++) {
            assertThat(reader.nextText()).isEqualTo("bad");
            client.rollback();
            rig.advance(30 * 60_000);
        }
    }

    @Test
    void messageThatCrashesItsConsumerIsFoundAndItsNeighboursAreSpared() {
        client.create("q", QueueSettings.DEFAULT.withMaxAttempts(3))
                .send("q", Letter.of("a"), Letter.of("fatal"), Letter.of("c"));
        for (int life = 0; life < 4; life++) {
            var victim = rig.client();
            var reader = victim.reader("q");
            reader.readAhead(10);
            assertThat(List.of(reader.nextText(), reader.nextText())).containsExactly("a", "fatal");
            reader.reportHanded();
            victim.die();
        }
        assertThat(client.texts("q;poison")).containsExactly("fatal");
        assertThat(client.browse("q", ""))
                .extracting(QueuedMessage::deliveryCount)
                .containsExactly(2, 2);
    }

    @Test
    void messageThatAnotherConsumerOfTheSessionOnlyReadAheadIsNotBlamed() {
        QueueSettings three = QueueSettings.DEFAULT.withMaxAttempts(3);
        client.create("q", three).create("other", three).send("q", Letter.of("fatal"));
        client.send("other", Letter.of("innocent"));
        for (int life = 0; life < 4; life++) {
            var victim = rig.client();
            victim.reader("q").next();
            victim.reader("other").ask(ConsumerOperation.Need.WAITING, 0);
            rig.settle();
            victim.die();
        }
        assertThat(client.texts("q;poison")).containsExactly("fatal");
        assertThat(client.texts("other")).containsExactly("innocent");
    }

    @Test
    void messageThatTakesTheQueueManagerDownWithItsConsumerIsPoisonedToo() {
        client.create("q", QueueSettings.DEFAULT.withMaxAttempts(3)).send("q", Letter.of("fatal"), Letter.of("next"));
        for (int life = 0; life < 4; life++) {
            assertThat(rig.client().reader("q").nextText()).isEqualTo("fatal");
            rig.tick();
            rig.crashAndRestart();
        }
        var after = rig.client();
        assertThat(after.reader("q").drain()).containsExactly("next");
        assertThat(after.texts("q;poison")).containsExactly("fatal");
    }

    @Test
    void selectorThatTakesManyMessagesFlagsNoneThatItSkipped() {
        client.create("q")
                .sendAll(
                        "q", IntStream.range(0, 1000).mapToObj(n -> Letter.of(n).with("tenth", n % 10 == 1)));
        client.reader("q").next();
        assertThat(client.reader("q", "tenth", false).drain()).hasSize(100);
        rig.crashAndRestart();
        assertThat(rig.client().browse("q", "JMSXDeliveryCount > 1 AND NOT tenth"))
                .hasSizeBetween(1, 10);
    }

    @Test
    void afterACrashOnlyWhatMayHaveBeenSeenIsFlagged() {
        client.create("q")
                .sendAll(
                        "q", IntStream.range(0, 1000).mapToObj(n -> Letter.of(n).with("n", n)));
        var reader = client.reader("q");
        IntStream.range(0, 20).forEach(n -> reader.next());
        assertThat(client.reader("q", "n = 900", false).nextText()).isEqualTo("900");
        rig.crashAndRestart();

        List<String> flagged = rig.client().browse("q", "JMSXDeliveryCount > 1").stream()
                .map(Letter::textOf)
                .toList();
        assertThat(flagged)
                .contains("900")
                .containsAll(IntStream.range(0, 20).mapToObj(String::valueOf).toList());
        assertThat(flagged).hasSizeLessThanOrEqualTo(30);
    }

    @Test
    void afterItsLastSessionHasClosedEvenACrashFlagsNothingUnseen() {
        client.create("q").send("q", Letter.of("a"), Letter.of("b"), Letter.of("c"));
        var reader = client.reader("q");
        reader.readAhead(3);
        reader.take();
        reader.reportHanded();
        client.call(new SessionOperation.Goodbye());
        rig.crashAndRestart();

        var after = rig.client();
        assertThat(after.browse("q", ""))
                .extracting(QueuedMessage::deliveryCount)
                .containsExactly(2, 1, 1);
        after.reader("q").drain();
        after.rollback();
        after.send("q", Letter.of("d"));
        after.call(new SessionOperation.CloseSession());
        rig.client().reader("q").drain();
        rig.crashAndRestart();
        assertThat(rig.client().browse("q", "JMSXDeliveryCount > 1")).hasSize(4);
    }

    @Test
    void afterACleanStopNothingUnseenIsFlagged() {
        client.create("q").send("q", Letter.of("a"), Letter.of("b"), Letter.of("c"));
        client.reader("q").next();
        rig.restart();
        assertThat(rig.client().browse("q", ""))
                .extracting(QueuedMessage::deliveryCount)
                .containsExactly(2, 1, 1);
    }

    @Test
    void deliveryCountNeverGoesDownAcrossCrashes() {
        client.create("q").send("q", Letter.of("a"));
        int last = 0;
        for (int life = 0; life < 4; life++) {
            var consumer = rig.client();
            var reader = consumer.reader("q");
            assertThat(reader.next().deliveryCount()).isGreaterThanOrEqualTo(Math.max(1, last));
            consumer.rollback();
            int count = reader.next().deliveryCount();
            assertThat(count).isGreaterThan(last);
            last = count;
            rig.crashAndRestart();
        }
    }
}
