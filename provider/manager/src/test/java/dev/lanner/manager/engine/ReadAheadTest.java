package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReadAheadTest {
    private final Rig rig = new Rig();
    private final WireClient slowClient = rig.client().create("q");
    private final WireClient other = rig.client();
    private WireClient.Reader slow;

    @BeforeEach
    void readThreeAheadAndTakeOne() {
        other.send("q", Letter.of("a"), Letter.of("b").with("red", true), Letter.of("c"));
        slow = slowClient.reader("q");
        slow.readAhead(3);
        assertThat(slow.buffer).hasSize(3);
        slow.take();
    }

    @Test
    void idleConsumerGetsWhatASlowOneHasReadAheadWithNoAttemptUsed() {
        var idle = other.reader("q");
        idle.ask(Need.WAITING, 0);
        rig.settle();
        rig.advance(10);
        assertThat(slow.recalled).isTrue();

        slow.giveBack();
        rig.settle();
        QueuedMessage message = idle.take();
        assertThat(Letter.textOf(message)).isEqualTo("b");
        assertThat(message.deliveryCount()).isEqualTo(1);
    }

    @Test
    void receiveWithoutWaitingIsNotToldThatTheQueueIsEmpty() {
        var idle = other.reader("q", "red", false);
        idle.ask(Need.NOW, 0);
        rig.settle();
        assertThat(idle.foundEmpty).isFalse();

        slow.giveBack();
        rig.settle();
        assertThat(idle.drain()).containsExactly("b");
    }

    @Test
    void consumerThatCouldUseNoneOfItCausesNoRecall() {
        assertThat(other.reader("q", "blue", false).next()).isNull();
        assertThat(slow.recalled).isFalse();
    }

    @Test
    void browserSeesReadAheadButNotWhatTheApplicationHas() {
        long browse = other.post(new MessageOperation.Browse("q", "", 0, MessageOperation.Way.PAGE, 0, true), true);
        rig.settle();
        slow.giveBack();
        slow.ask(Need.NONE, 3);
        var page = (Response.Page) other.await(browse);
        assertThat(page.messages()).extracting(Letter::textOf).containsExactly("b", "c");
        assertThat(other.status("q").messages()).isEqualTo(3);
    }

    @Test
    void urgentArrivalOvertakesReadAhead() {
        other.send("q", Letter.of("same"));
        assertThat(slow.recalled).isFalse();
        other.send("q", Letter.of("urgent").priority(5));
        assertThat(slow.recalled).isTrue();

        slow.giveBack();
        assertThat(slow.drain()).containsExactly("urgent", "b", "c", "same");
    }

    @Test
    void clientThatIgnoresARecallLosesItsLink() {
        var idle = other.reader("q");
        idle.ask(Need.NOW, 0);
        rig.settle();
        rig.advance(9_999);
        assertThat(slowClient.closed).isFalse();
        rig.advance(1);
        assertThat(slowClient.closed).isTrue();
        assertThat(idle.drain()).containsExactly("a", "b", "c");
    }

    @Test
    void pauseTakesReadAheadBackAndSurvivesARestart() {
        other.call(new QueueOperation.PauseQueue("q", true));
        assertThat(slow.recalled).isTrue();
        rig.restart();

        var client = rig.client();
        var reader = client.reader("q");
        assertThat(reader.next()).isNull();
        assertThat(client.status("q").holdUp()).contains("paused");
        client.call(new QueueOperation.PauseQueue("q", false));
        assertThat(reader.drain()).containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @EnumSource(names = {"TRANSACTIONAL", "NON_TRANSACTIONAL"})
    void idleConsumerWithCreditDoesNotLetAnotherSkipAhead(QueueProperties.Kind kind) {
        var first = rig.client().create("kept", QueueProperties.DEFAULT.withKind(kind));
        first.send("kept", Letter.of(0));
        var idle = first.reader("kept");
        idle.next();
        idle.readAhead(2);
        var active = rig.client().reader("kept");
        active.readAhead(2);
        first.send("kept", Letter.of(1), Letter.of(2), Letter.of(3), Letter.of(4));
        assertThat(idle.buffer).hasSize(2);

        active.ask(ConsumerOperation.Need.NOW, 2);
        rig.settle();
        assertThat(active.buffer).isEmpty();
        assertThat(idle.recalled).isTrue();
        idle.giveBack();
        rig.settle();

        assertThat(active.nextText()).isEqualTo("1");
        assertThat(idle.nextText()).isEqualTo("2");
        assertThat(active.nextText()).isEqualTo("3");
    }
}
