package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Passage;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Forwarding when two things go wrong at once, memory is short, or a peer breaks the rules. */
class ForwardingCornersTest {
    private static final Limits ROOM_FOR_510_MESSAGES = Limits.DEFAULT.withRoomBytes(200_000);

    private final Mesh mesh = new Mesh(1);
    private final Mesh.Node hq = mesh.add("hq", 64_000, ROOM_FOR_510_MESSAGES);
    private final Mesh.Node shop = mesh.add("shop").dials("hq");

    @BeforeEach
    void connect() {
        hq.owner.create("orders");
        shop.owner.create("replies");
        mesh.settle();
    }

    @Test
    void aLateMessageDoesNotTakeTheRestOfItsTransactionWithIt() {
        shop.owner.sendAll(
                "orders@hq", Stream.of(Letter.of(1), Letter.of(2).with(PropertyNames.TIME_TO_REACH_QUEUE, 1_000)));
        shop.owner.send("orders@hq", Letter.of(3));
        mesh.takeDown(hq);
        mesh.heal();
        assertThat(shop.deadLetters()).containsExactly("2 REACH_TIMEOUT");
        assertThat(hq.owner.texts("orders")).containsExactly("1", "3");
    }

    @Test
    void aRefusedTransactionLeavesInOneRecordSoThatNoRemainderIsSentAgain() {
        Mesh.Wire wire = mesh.wires.get(0);
        shop.owner.sendAll("missing@hq", letters(4_500));
        while (wire.moveToCalled()) {
            assertThat(wire.toCaller.frames).isEmpty();
        }
        hq.rig.settle();
        for (long before = shop.rig.engine.appended(); wire.moveToCaller(); before = shop.rig.engine.appended()) {
            assertThat(shop.rig.engine.appended()).isLessThanOrEqualTo(before + 1);
        }
        assertThat(shop.owner.status("system$;deadxact").messages()).isEqualTo(4_500);
    }

    @Test
    void whatIsLargerThanAWholeQuotaIsRefusedInsteadOfWaitingForEver() {
        hq.owner.create("small", QueueProperties.DEFAULT.withQuotaBytes(1_000));
        shop.owner.send("small@hq", Letter.of(1).sized(2_000));
        shop.owner.sendAll(
                "small@hq", Stream.of(Letter.of(2).sized(600), Letter.of(3).sized(600)));
        shop.owner.send("small@hq", Letter.of(4));
        mesh.heal();
        assertThat(shop.deadLetters()).containsExactly("1 TOO_LARGE", "2 TOO_LARGE", "3 TOO_LARGE");
        assertThat(hq.owner.texts("small")).containsExactly("4");
    }

    @Test
    void aTransactionWaitsWhileOthersHoldTheReceiversMemory() {
        hq.owner.create("other");
        letters(510).forEach(letter -> hq.owner.post("other", letter, true));
        shop.owner.sendAll("orders@hq", letters(1));
        mesh.settle();
        assertThat(shop.outgoing().get(0).link().state()).isEqualTo(LinkState.FULL);
        hq.owner.commit();
        shop.owner.sendAll("orders@hq", letters(641));
        mesh.heal();
        assertThat(hq.owner.texts("orders")).containsExactly("0");
        assertThat(shop.deadLetters()).hasSize(641).allMatch(letter -> letter.endsWith("TOO_LARGE"));
    }

    @Test
    void aStalledPeerLeavesMemoryForLocalTransactions() {
        letters(700).forEach(letter -> hq.owner.post("replies@shop", letter, false));
        hq.rig.settle();
        mesh.wires.get(0).tellCalled(new PeerFrame.Progress(100, 100_000));
        hq.rig.settle();
        hq.owner.sendAll("orders", letters(240));
        assertThat(hq.owner.status("orders").messages()).isEqualTo(240);
    }

    @Test
    void aCircleOfDistributionListsEndsInADeadLetter() {
        hq.owner.create("topic:news").call(new QueueOperation.SetMember("topic:news", "topic:news@shop", true));
        shop.owner.create("topic:news").call(new QueueOperation.SetMember("topic:news", "topic:news@hq", true));
        shop.owner.send("topic:news", Letter.of(1));
        mesh.settle();
        assertThat(shop.deadLetters()).containsExactly("1 TOO_MANY_HOPS");
    }

    @Test
    void aMessagePurgedInFlightIsUnconfirmedEvenAfterACrash() {
        shop.owner.send("orders@hq", Letter.of(1).deadLetter(true));
        shop.owner.call(new QueueOperation.PurgeQueue("outgoing:hq/orders"));
        shop.crashAndRestart();
        assertThat(shop.deadLetters()).containsExactly("1 UNCONFIRMED");
    }

    @Test
    void aQueueThatKeepsToItsOldRouteSaysSo() {
        mesh.add("relay").dials("hq");
        shop.owner.send("orders@hq", Letter.of(1));
        shop.dials("relay").reaches("hq", "relay");
        mesh.heal();
        assertThat(shop.outgoing().get(0).link().lastError()).contains("old route");
        shop.dials("hq");
        mesh.heal();
        assertThat(hq.owner.texts("orders")).containsExactly("1");
    }

    @Test
    void aBranchThatWasPreparedBeforeARenewalArrivesFlagged() {
        shop.owner.take(1, BranchStep.START);
        shop.owner.post("orders@hq", Letter.of(1), true);
        shop.owner.take(1, BranchStep.END, BranchStep.PREPARE);
        shop.change(new PeerChange.Renew(new UUID(5, 5)));
        shop.owner.take(1, BranchStep.COMMIT);
        mesh.heal();
        assertThat(hq.owner.browse("orders", ""))
                .extracting(QueuedMessage::deliveryCount)
                .containsExactly(2);
    }

    @Test
    void aFolderRestoredToBeforeItsRenewalIsBlamedAndItsCallerIsNot() {
        Runnable restore = hq.backUp();
        shop.owner.send("orders@hq", Letter.of(1));
        mesh.settle();
        hq.change(new PeerChange.Renew(new UUID(5, 5)));
        mesh.heal();
        restore.run();
        mesh.heal();
        assertThat(shop.peer("hq").link().lastError()).contains("'hq' is older");
    }

    @Test
    void aLinkThatAnotherOvertakesIsNotTakenForARestoredFolder() {
        mesh.takeDown(shop);
        shop.reachable = true;
        hq.dials("shop");
        shop.dials("hq");
        mesh.placeCalls();
        Mesh.Wire slow = mesh.wires.get(0);
        hq.rig.settle();
        shop.rig.settle();
        slow.moveToCaller();
        hq.rig.settle();
        slow.moveToCalled();
        mesh.wires.remove(slow);
        mesh.settle();
        slow.moveToCaller();
        slow.moveToCaller();
        assertThat(slow.toCalled.frames)
                .filteredOn(Response.Dismissed.class::isInstance)
                .singleElement()
                .asString()
                .contains("overtaken");
    }

    @Test
    void aKeyThatIsUsedTwiceKeepsThePeerOutUntilItIsRenewed() {
        for (String text : List.of("old", "new")) {
            mesh.wires.get(0).tellCalled(forward(7, "shop", 1, Letter.of(text)));
        }
        mesh.heal();
        assertThat(shop.peer("hq").link().lastError()).contains("'shop' is older");
        shop.change(new PeerChange.Renew(new UUID(5, 5)));
        mesh.heal();
        assertThat(shop.peer("hq").link().state()).isEqualTo(LinkState.CONNECTED);
    }

    @Test
    void aPeerCannotSteerRepliesByGivingTheReceiverAsTheOrigin() {
        var atHq = new Users(hq.rig);
        atHq.add("shop");
        atHq.allow("shop", "orders", Right.SEND);
        hq.owner.create("secrets");
        shop.change(new PeerChange.SetPeer(PeerSettings.at("hq", "hq"), new Login("shop", Users.PASSWORD)));
        mesh.heal();
        mesh.wires.get(0).tellCalled(forward(7, "hq", 2, Letter.of(1).replyTo("secrets@hq")));
        mesh.wires.get(0).tellCalled(forward(8, "here", 2, Letter.of(2).replyTo("secrets@here")));
        mesh.wires.get(0).tellCalled(forward(9, "kiosk", 2, Letter.of(3).replyTo("replies@kiosk")));
        assertThat(hq.owner.texts("orders")).containsExactly("3");
    }

    @Test
    void aPeerThatAnswersForAnUnfinishedMessageIsDismissed() {
        Mesh.Wire wire = mesh.wires.get(0);
        hq.owner.call(new SessionOperation.Open("replies@shop", Use.SEND));
        hq.owner.call(new QueueOperation.PauseQueue("outgoing:shop/replies", true));
        hq.owner.send("replies@shop", Letter.of(1).sized(1_000_000));
        var large = hq.owner.browse("outgoing:shop/replies", "").get(0).ref();
        hq.owner.post(new QueueOperation.PauseQueue("outgoing:shop/replies", false), false);
        hq.rig.engine.endTurn();
        wire.tellCalled(new PeerFrame.Answer(large.queueId(), 0, large.lookupId(), Reason.NONE, ""));
        assertThat(wire.toCaller.closed).isTrue();
        mesh.heal();
        assertThat(shop.owner.texts("replies")).containsExactly("1");
    }

    @Test
    void aPeerCannotWidenTheWindow() {
        mesh.wires.get(0).tellCalled(new PeerFrame.Progress(1, Long.MAX_VALUE));
        assertThat(mesh.wires.get(0).toCaller.closed).isTrue();
    }

    private static Stream<Letter> letters(int count) {
        return IntStream.range(0, count).mapToObj(Letter::of);
    }

    private static PeerFrame forward(long stream, String origin, int hops, Letter letter) {
        byte[] head = letter.encode("orders@hq", new MessageId(new UUID(1, 1), stream));
        return new PeerFrame.Forward(
                stream,
                0,
                1,
                true,
                new Passage(origin, hops, Stamp.NONE, Reason.NONE, Long.MAX_VALUE, Long.MAX_VALUE, 0, false),
                new SessionOperation.Send("outgoing:hq/orders", Use.SEND, 0, 1, head, ""));
    }
}
