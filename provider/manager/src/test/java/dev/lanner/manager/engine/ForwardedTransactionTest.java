package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.Right;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A forwarded transaction arrives whole or not at all, and leaves nothing behind for the next. */
class ForwardedTransactionTest {

    private final Mesh mesh = new Mesh(1);
    private final Mesh.Node hq = mesh.add("hq");
    private final Mesh.Node shop = mesh.add("shop", 256 * 1024).dials("hq");

    @Test
    void transactionsThatFitAQuotaOnlyOneAtATimeEachWaitForRoom() {
        hq.owner.create("orders", QueueProperties.DEFAULT.withQuotaBytes(1_000));
        var reader = hq.owner.reader("orders");
        for (int n = 0; n < 3; n++) {
            shop.owner.sendAll("orders@hq", Stream.of(Letter.of(n).sized(600)));
        }

        for (int n = 0; n < 3; n++) {
            mesh.heal();
            assertThat(reader.drain()).containsExactly(String.valueOf(n));
            hq.owner.commit();
        }
        assertThat(shop.deadLetters()).isEmpty();
    }

    @Test
    void refusedTransactionLeavesWholeAndTheOneBehindItArrives() {
        hq.owner.create("orders", QueueProperties.DEFAULT.withQuotaBytes(1_000));
        shop.owner.sendAll("orders@hq", Stream.of(Letter.of(1), Letter.of(2).sized(2_000), Letter.of(3)));
        shop.owner.sendAll("orders@hq", Stream.of(Letter.of(4)));

        mesh.heal();

        assertThat(hq.owner.texts("orders")).containsExactly("4");
        assertThat(shop.deadLetters()).hasSize(3);
    }

    @Test
    void transactionIsRefusedWholeForAFaultOfOneMessage() {
        var users = new Users(hq.rig);
        users.add("shop");
        hq.owner.create("orders").create("closed");
        users.allow("shop", "orders", Right.SEND);
        shop.change(new PeerChange.SetPeer(PeerSettings.at("hq", "hq"), new Login("shop", Users.PASSWORD)));
        shop.owner.sendAll("orders@hq", Stream.of(Letter.of(1), Letter.of(2).replyTo("closed@hq"), Letter.of(3)));

        mesh.heal();

        assertThat(hq.owner.texts("orders")).isEmpty();
        assertThat(shop.deadLetters()).containsExactly("1 ACCESS_DENIED", "2 ACCESS_DENIED", "3 ACCESS_DENIED");
    }

    @Test
    void restOfATransactionWithALateMessageGoesAgainAlthoughNothingFollowsIt() {
        hq.owner.create("orders");
        mesh.settle();
        shop.owner.sendAll(
                "orders@hq", Stream.of(Letter.of(1), Letter.of(2).with(PropertyNames.TIME_TO_REACH_QUEUE, 1_000)));
        mesh.takeDown(hq);

        mesh.heal();

        assertThat(hq.owner.texts("orders")).containsExactly("1");
        assertThat(shop.deadLetters()).containsExactly("2 REACH_TIMEOUT");
    }

    @Test
    void partOfAPurgedTransactionDoesNotArriveWithTheNext() {
        hq.owner.create("orders");
        transmitPartOfATransaction();

        shop.owner.call(new QueueOperation.PurgeQueue("outgoing:hq/orders"));
        shop.owner.sendAll("orders@hq", Stream.of(Letter.of("next")));
        mesh.settle();

        assertThat(hq.owner.texts("orders")).containsExactly("next");
        assertThat(shop.deadLetters()).hasSize(20);
    }

    @Test
    void partOfATransactionWhoseLinkIsLostGivesItsRoomBack() {
        var small = mesh.add("small", 4 * 1024 * 1024, Limits.DEFAULT.withRoomBytes(256 * 1024));
        small.owner.create("orders");
        mesh.takeDown(hq);
        shop.dials("small");
        mesh.settle();
        shop.owner.sendAll(
                "orders@small",
                IntStream.range(0, 500).mapToObj(n -> Letter.of(n).sized(200)));
        for (int losses = 0; losses < 4; losses++) {
            while (mesh.wires.get(0).moveToCalled()) {}
            mesh.wires.get(0).cut();
            shop.rig.skip(5_001);
            while (mesh.wires.isEmpty() || mesh.wires.get(0).toCalled.frames.size() < 50) {
                assertThat(mesh.moveOneFrame()).isTrue();
            }
        }

        mesh.heal();

        assertThat(small.owner.status("orders").messages()).isEqualTo(500);
    }

    @Test
    void transactionLongerThanTheWindowArrivesWithNoTimePassing() {
        hq.owner.create("orders");
        transmitPartOfATransaction();

        mesh.settle();

        assertThat(hq.owner.status("orders").messages()).isEqualTo(20);
    }

    private void transmitPartOfATransaction() {
        mesh.settle();
        shop.owner.sendAll(
                "orders@hq",
                IntStream.range(0, 20).mapToObj(n -> Letter.of(n).sized(20_000).deadLetter(true)));
        assertThat(mesh.wires.get(0).toCalled.frames).hasSizeBetween(3, 19);
        while (mesh.wires.get(0).moveToCalled()) {}
    }
}
