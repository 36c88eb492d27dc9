package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertDenied;
import static dev.lanner.manager.engine.Users.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageOperation.Way;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SessionOperation;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Credit, recalls and blame: who gets a message, and when it stops being theirs. */
class DeliveryTest {

    private final Rig rig = new Rig();
    private final WireClient client = rig.client().create("q");
    private final WireClient other = rig.client();

    @Test
    void bytesOnTheirWayCountAgainstANewDemandAndThoseThatHaveArrivedDoNot() {
        other.sendAll("q", IntStream.range(0, 9).mapToObj(n -> Letter.of(n).sized(10_000)));
        var reader = client.reader("q");

        for (int repeats = 0; repeats < 2; repeats++) {
            client.call(new ConsumerOperation.Demand(reader.consumer, 0, 100, 15_000, Need.NONE));
            assertThat(reader.buffer).hasSize(2);
        }
        client.call(new ConsumerOperation.Demand(reader.consumer, 2, 100, 15_000, Need.NONE));
        assertThat(reader.buffer).hasSize(4);
    }

    @Test
    void recalledConsumerGetsNothingMoreAndKeepsItsLinkIfItAnswers() {
        other.send("q", Letter.of("a"));
        var reader = client.reader("q");
        reader.readAhead(9);
        other.send("q", Letter.of("urgent").priority(9), Letter.of("b"));
        assertThat(reader.recalled).isTrue();
        assertThat(reader.buffer).extracting(Letter::textOf).containsExactly("a");

        reader.giveBack();
        rig.advance(10_000);

        assertThat(client.closed).isFalse();
        assertThat(reader.drain()).containsExactly("urgent", "a", "b");
    }

    @Test
    void givingBackEndsTheCreditAndLeavesWhatTheApplicationHas() {
        other.send("q", Letter.of("a"), Letter.of("b"));
        var reader = client.reader("q", "", true);
        reader.readAhead(9);

        client.call(new ConsumerOperation.Return(reader.consumer, 1));
        other.send("q", Letter.of("c"));

        assertThat(other.texts("q")).containsExactly("b", "c");
        assertThat(other.status("q").held()).isEqualTo(1);
    }

    @Test
    void purgeAndALostRightEachTakeReadAheadBack() {
        var users = new Users(rig);
        var ann = users.add("ann");
        users.allow("ann", "q", Right.RECEIVE);
        var reader = ann.reader("q");
        other.send("q", Letter.of("purged"));
        reader.readAhead(9);
        other.call(new QueueOperation.PurgeQueue("q"));
        assertThat(reader.recalled).isTrue();
        reader.giveBack();

        other.send("q", Letter.of("secret"));
        reader.readAhead(9);
        users.revoke("ann", "q", Right.RECEIVE);
        assertThat(reader.recalled).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void acknowledgementIsOnDiskOnceItsSessionHasSyncedOrClosed(boolean closes) {
        client.send("q", Letter.of("a"));
        var reader = client.reader("q", "", true);
        reader.next();
        reader.acknowledge();
        client.call(closes ? new SessionOperation.CloseSession() : new SessionOperation.Sync());

        rig.crashAndRestart();

        assertThat(rig.client().status("q").messages()).isZero();
    }

    @Test
    void poisoningIsOnDiskWhenItIsAnswered() {
        client.send("q", Letter.of("a"));
        client.call(new MessageOperation.Poison(client.reader("q").next().ref()));

        rig.crashAndRestart();

        assertThat(rig.client().texts("q;poison")).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void poisonedMessageIsNoLongerItsSessionsToGiveBack(boolean reported) {
        client.send("q", Letter.of("a"));
        var reader = client.reader("q");
        MessageRef message = reader.next().ref();
        if (reported) {
            reader.reportHanded();
        }
        client.call(new MessageOperation.Poison(message));
        assertRefused(ErrorCode.MESSAGE_NOT_FOUND, () -> client.call(new MessageOperation.Poison(message)));

        client.rollback();
        rig.restart();
        client.reconnect();

        assertThat(client.texts("q")).isEmpty();
        assertThat(client.texts("q;poison")).containsExactly("a");
    }

    @Test
    void claimsOfAClientThatStaysAwayLeaveTheQueue() {
        client.send("q", Letter.of("claimed").express(), Letter.of("not").express());
        var reader = client.reader("q", "", true);
        reader.readAhead(2);
        client.post(new ConsumerOperation.Claim(reader.consumer, 1), false);
        client.die();

        rig.advance(2_000);

        assertThat(other.status("q"))
                .extracting(QueueStatus::messages, QueueStatus::held)
                .containsExactly(1L, 0L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void redeliveryThatTheApplicationHasSurvivedIsNotBlamedForALaterCrash(boolean fromAnotherConsumer) {
        other.create("once", QueueSettings.DEFAULT.withMaxAttempts(1)).send("once", Letter.of("innocent"));
        other.send("q", Letter.of("guilty"));
        var first = rig.client();
        first.reader("once").next();
        first.reader("q").next();
        first.die();

        var reader = client.reader("once");
        assertThat(reader.nextText()).isEqualTo("innocent");
        (fromAnotherConsumer ? client.reader("q") : reader).next();
        client.die();

        assertThat(other.texts("once")).containsExactly("innocent");
    }

    @Test
    void messageThatWasRolledBackIsNoLongerItsSessionsToClearOfBlame() {
        other.create("twice", QueueSettings.DEFAULT.withMaxAttempts(2)).send("twice", Letter.of("guilty"));
        var first = rig.client();
        first.reader("twice").next();
        first.die();
        var reader = client.reader("twice");
        reader.next();
        client.rollback();

        var last = rig.client();
        var lastReader = last.reader("twice");
        assertThat(lastReader.nextText()).isEqualTo("guilty");
        lastReader.reportHanded();
        assertThat(reader.next()).isNull();
        last.die();

        assertThat(other.texts("twice;poison")).containsExactly("guilty");
    }

    @Test
    void orderedQueueWakesAWaitingConsumerForItsRetryAndSoDoesAMessageGroup() {
        for (boolean ordered : List.of(true, false)) {
            String queue = "ordered-" + ordered;
            client.create(queue, new QueueSettings(0, 0, 1_000, 1_000, ordered));
            client.send(queue, ordered ? Letter.of("a") : inGroup("a"));
            var reader = client.reader(queue);
            reader.next();
            client.rollback();
            reader.ask(Need.WAITING, 0);
            rig.advance(999);
            assertThat(reader.buffer).isEmpty();

            rig.advance(2);
            assertThat(Letter.textOf(reader.take())).isEqualTo("a");
            client.commit();
        }
    }

    @Test
    void retryBehindATakenGroupWakesAWaitingConsumer() {
        client.create("groups", new QueueSettings(0, 0, 1_000, 1_000, false));
        client.send("groups", inGroup("a1"), inGroup("a2"), Letter.of("b1").with("JMSXGroupID", "b"));
        var owner = other.reader("groups");
        owner.next();
        owner.reportHanded();
        var reader = client.reader("groups");
        reader.next();
        client.rollback();
        reader.ask(Need.WAITING, 0);
        rig.settle();

        rig.advance(1_001);

        assertThat(reader.buffer).extracting(Letter::textOf).containsExactly("b1");
    }

    @Test
    void messageOfAGroupThatMayYetBeReportedAsAcknowledgedIsKeptFromOthers() {
        client.send("q", inGroup("a"));
        MessageRef acknowledged = client.reader("q", "", true).next().ref();
        client.die();
        var rival = other.reader("q");
        rival.ask(Need.WAITING, 0);
        rig.settle();

        client.reconnect(acknowledged);

        assertThat(rival.buffer).isEmpty();
        assertThat(other.status("q").messages()).isZero();
    }

    @Test
    void consumersWithCreditShareABacklog() {
        var readers = List.of(client.reader("q"), other.reader("q"));
        readers.forEach(reader -> reader.readAhead(1_000));

        client.sendAll("q", IntStream.range(0, 256).mapToObj(n -> Letter.of(n).express()));

        assertThat(readers).allSatisfy(reader -> assertThat(reader.buffer).hasSize(128));
    }

    @Test
    void sessionThatIsStoppedIsChargedOnlyForWhatItStillHolds() {
        var small = new Rig(1, 4 * 1024 * 1024, Limits.DEFAULT.withRoomBytes(256 * 1024));
        var receiver = small.client().create("q");
        for (int batch = 0; batch < 3; batch++) {
            receiver.sendAll(
                    "q", IntStream.range(0, 400).mapToObj(n -> Letter.of(n).express()));
        }
        var reader = receiver.reader("q");
        receiver.call(new MessageOperation.Poison(reader.next().ref()));
        reader.readAhead(5);
        reader.take();
        reader.giveBack();
        receiver.commit();
        long settled = reader.taken;

        while (reader.cancelled == null) {
            reader.ask(Need.WAITING, 500);
            small.settle();
            while (!reader.buffer.isEmpty()) {
                reader.take();
            }
        }

        assertThat(reader.cancelledBecause).contains("holds %d messages".formatted(reader.taken - settled));
    }

    @Test
    void deletionEndsAQueuesConsumersAndItsWaitingPeek() {
        client.reader("q");
        long peek = other.post(new MessageOperation.Browse("q", "", 0, Way.NEXT, 5_000, true), true);
        rig.settle();

        client.call(new QueueOperation.DeleteQueue("q"));

        assertRefused(ErrorCode.QUEUE_DELETED, () -> other.await(peek));
        var machine = (Response.Machine) other.call(new ManagerOperation.DescribeMachine());
        assertThat(machine.status().load().consumers()).isZero();
    }

    @Test
    void browserShowsReadAheadOnceAndInItsPlaceAcrossPages() {
        client.sendAll("q", IntStream.range(0, 3).mapToObj(Letter::of));
        var reader = client.reader("q");
        reader.readAhead(9);
        long from = 0;
        for (String expected : List.of("0", "1", "2")) {
            long peek = other.post(new MessageOperation.Browse("q", "", from, Way.NEXT, 0, true), true);
            rig.settle();
            assertThat(reader.recalled).isTrue();
            reader.giveBack();
            reader.ask(Need.NONE, 9);
            QueuedMessage shown = ((Response.Page) other.await(peek)).messages().get(0);
            assertThat(Letter.textOf(shown)).isEqualTo(expected);
            from = shown.ref().lookupId();
        }
    }

    @Test
    void partsOfABrowsedMessageAreItsOwnAndTakeTheRightToPeek() {
        var users = new Users(rig);
        var ann = users.add("ann");
        users.allow("ann", "q", Right.PEEK);
        other.send("q", Letter.of("long").sized(300_000), Letter.of("next").sized(300_000));
        var page = (Response.Page) ann.call(new MessageOperation.Browse("q", "", 0, Way.PAGE, 0, true));
        assertThat(page.messages()).hasSize(1);
        MessageRef ref = page.messages().get(0).ref();

        assertThat(ann.call(new MessageOperation.FetchPart(ref, 1))).isInstanceOf(Response.Part.class);
        assertRefused(ErrorCode.MESSAGE_NOT_FOUND, () -> ann.call(new MessageOperation.FetchPart(ref, 2)));
        var next = new MessageRef(ref.queueId(), ref.lookupId() + 1);
        assertRefused(ErrorCode.MESSAGE_NOT_FOUND, () -> ann.call(new MessageOperation.FetchPart(next, 1)));
        users.revoke("ann", "q", Right.PEEK);
        assertDenied(() -> ann.call(new MessageOperation.FetchPart(ref, 1)));
    }

    private static Letter inGroup(String text) {
        return Letter.of(text).with("JMSXGroupID", "group");
    }
}
