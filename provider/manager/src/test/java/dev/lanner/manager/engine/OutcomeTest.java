package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is said when, and what a client learns after a lost link. */
class OutcomeTest {
    private final Rig rig = new Rig();
    private final WireClient client = rig.client().create("q");

    @Test
    void nothingIsSaidOfAPersistentMessageBeforeItsFlush() {
        var reader = rig.client().reader("q");
        reader.readAhead(5);
        long send = client.post("q", Letter.of("a"), false);
        rig.engine.endTurn();
        assertThat(client.answers).doesNotContainKey(send);
        assertThat(reader.buffer).isEmpty();

        rig.flush();
        assertThat(client.answers).containsKey(send);
        assertThat(reader.buffer).hasSize(1);
    }

    @Test
    void expressMessageDoesNotWaitForSomeoneElsesFlush() {
        var express = rig.client().create("fast");
        var reader = express.reader("fast");
        reader.readAhead(5);
        client.post("q", Letter.of("slow"), false);
        express.post("fast", Letter.of("quick").express(), false);
        rig.engine.endTurn();
        assertThat(reader.buffer).hasSize(1);
    }

    @Test
    void welcomeTellsWhichChangesTookEffectAcrossACrash() {
        long refused = client.post("missing", Letter.of("refused"), false);
        long stored = client.post("q", Letter.of("stored"), false);
        rig.settle();
        client.post("q", Letter.of("lost"), false);
        rig.engine.endTurn();
        rig.crashAndRestart();

        client.reconnect();
        assertThat(client.welcome.sameRun()).isFalse();
        assertThat(client.welcome.forgotten()).isFalse();
        assertThat(client.welcome.outcomes())
                .containsExactly(
                        new Outcome(1, stored, 0, List.of(new Outcome.Refusal(refused, ErrorCode.QUEUE_NOT_FOUND))));
        assertThat(client.texts("q")).containsExactly("stored");
    }

    @Test
    void clientThatStaysAwayTooLongIsToldThatItWasForgottenAndLosesItsTemporaryQueues() {
        String temporary = QueueName.temporary(client.id, 1).toString();
        client.create(temporary).die();
        rig.advance(5 * 60_000 - 1);
        var other = rig.client();
        other.send(temporary, Letter.of("in time"));
        rig.advance(1);
        assertThatThrownBy(() -> other.send(temporary, Letter.of("late"))).hasMessageContaining("is gone");

        rig.crashAndRestart();
        client.reconnect();
        assertThat(client.welcome.forgotten()).isTrue();
    }

    @Test
    void commandsOnAReplacedLinkAreIgnored() {
        client.post("q", Letter.of("old"), true);
        Connection old = client.connection;
        client.reconnect();
        old.receive(new Request.Command(1, 1000, true, new SessionOperation.Commit(1, null)));
        assertThat(client.texts("q")).isEmpty();
    }

    @Test
    void commitThatMissesASendRollsBack() {
        client.post("q", Letter.of("a"), true);
        assertThatThrownBy(() -> client.call(new SessionOperation.Commit(2, null)))
                .hasMessageContaining("rolled back");
        assertThat(client.texts("q")).isEmpty();
    }

    @Test
    void failedSendRollsBackTheWholeTransaction() {
        client.send("q", Letter.of("input"));
        client.reader("q").next();
        client.post("q", Letter.of("output"), true);
        client.post("missing", Letter.of("output"), true);
        assertThatThrownBy(client::commit).hasMessageContainingAll("rolled back", "'missing' does not exist");
        assertThat(client.texts("q")).containsExactly("input");
    }

    @Test
    void messageWhoseAcknowledgementWasLostIsKeptFromOthersUntilTheReplay() {
        client.send("q", Letter.of("done"), Letter.of("next"));
        client.call(new SessionOperation.CloseSession());
        client.connect(false);
        var reader = client.reader("q", "", true);
        MessageRef done = reader.next().ref();
        reader.acknowledge();
        rig.engine.endTurn();
        rig.crashAndRestart();

        var rival = rig.client().reader("q");
        rival.ask(Need.NOW, 0);
        rig.advance(1_999);
        assertThat(rival.buffer).isEmpty();
        assertThat(rival.foundEmpty).isFalse();
        client.reconnect(done, done);
        assertThat(rival.drain()).containsExactly("next");
        assertThat(client.status("q").messages()).isEqualTo(1);
    }

    @Test
    void lateAcknowledgementLeavesAMessageThatSomeoneElseHolds() {
        client.send("q", Letter.of("a"));
        MessageRef ref = client.reader("q", "", true).next().ref();
        client.die();
        rig.advance(2_000);
        var rival = rig.client();
        assertThat(rival.reader("q").nextText()).isEqualTo("a");

        client.reconnect(ref);
        rival.rollback();
        assertThat(rival.texts("q")).containsExactly("a");
    }

    @Test
    void claimedExpressMessagesNeverComeTwiceAndTheRestComeBack() {
        IntStream.range(0, 4).forEach(n -> client.send("q", Letter.of(n).express()));
        var reader = client.reader("q", "", true);
        reader.readAhead(4);
        client.post(new ConsumerOperation.Claim(reader.consumer, 2), false);
        client.die();
        rig.advance(2_000);
        assertThat(rig.client().reader("q").drain()).containsExactly("2", "3");
    }

    @Test
    void claimedExpressMessagesThatWereNotUsedComeBackWithTheirClient() {
        IntStream.range(0, 5).forEach(n -> client.send("q", Letter.of(n).express()));
        var reader = client.reader("q", "", true);
        reader.readAhead(4);
        client.post(new ConsumerOperation.Claim(reader.consumer, 3), false);
        MessageRef used = reader.take().ref();
        client.die();
        rig.advance(1_999);

        client.reconnect(used);
        rig.advance(1);
        assertThat(rig.client().reader("q").drain()).containsExactly("1", "2", "3", "4");
    }

    @Test
    void silentLinkIsDroppedAndItsMessagesAreReleased() {
        client.send("q", Letter.of("a"));
        client.connect(false);
        client.reader("q").next();
        rig.advance(Frame.SILENCE_MILLIS_MAX - 1);
        assertThat(client.closed).isFalse();
        rig.advance(1);
        assertThat(client.closed).isTrue();
        assertThat(rig.client().reader("q").next().deliveryCount()).isEqualTo(2);
    }

    @Test
    void messageIdsAreNeverGrantedTwice() {
        long before = ((Response.Done) client.call(new SessionOperation.GrantIds())).value();
        rig.crashAndRestart();
        assertThat(rig.client().welcome.firstId()).isGreaterThanOrEqualTo(before + Response.Welcome.ID_BLOCK);
    }

    @Test
    void malformedMessageClosesOnlyItsLink() {
        var other = rig.client();
        client.post(new SessionOperation.Send("q", Use.SEND, 0, 1, new byte[] {1, 2, 3}, ""), true);
        rig.settle();
        assertThat(client.dismissed.code()).isEqualTo(ErrorCode.MALFORMED);
        assertThat(other.status("q").messages()).isZero();
    }
}
