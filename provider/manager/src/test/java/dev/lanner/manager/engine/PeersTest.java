package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.live.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes of peers and of the directory, and what each peer may say and hear. */
class PeersTest {

    private final Mesh mesh = new Mesh(1);
    private final Mesh.Node hq = mesh.add("hq");
    private final Mesh.Node shop = mesh.add("shop").dials("hq");
    private final PeerSettings directory = new PeerSettings("hq", "hq", "", List.of(), true);

    @Test
    void peerIsRemovedOnlyOnceNothingWaitsForItAndStaysRemoved() {
        hq.owner.create("orders");
        mesh.takeDown(hq);
        shop.owner.send("orders@hq", Letter.of(1));
        assertRefused(ErrorCode.QUEUE_IN_USE, () -> shop.change(new PeerChange.RemovePeer("hq")));
        mesh.heal();

        shop.change(new PeerChange.RemovePeer("hq"));
        mesh.settle();

        assertThat(mesh.wires).isEmpty();
        assertThat(shop.outgoing()).isEmpty();
        assertRefused(ErrorCode.MACHINE_NOT_FOUND, () -> shop.owner.send("orders@hq", Letter.of(2)));
        shop.crashAndRestart();
        assertRefused(ErrorCode.MACHINE_NOT_FOUND, () -> shop.owner.send("orders@hq", Letter.of(2)));
        assertThat(hq.owner.texts("orders")).containsExactly("1");
    }

    @Test
    void aliasNamesOnePeerAndOnlyWhileItHasIt() {
        shop.knows(new PeerSettings("hq", "hq", "", List.of("office"), false));
        assertRefused(ErrorCode.INVALID_ARGUMENT, () -> shop.dials("office"));

        shop.dials("hq");

        assertRefused(ErrorCode.MACHINE_NOT_FOUND, () -> shop.owner.send("orders@office", Letter.of(1)));
    }

    @Test
    void queueManagerThatIsOfflineTakesNoCall() {
        hq.owner.create("orders");
        hq.change(new PeerChange.SetOnline(false));
        shop.owner.send("orders@hq", Letter.of(1));

        mesh.heal();

        assertThat(hq.owner.texts("orders")).isEmpty();
    }

    @Test
    void peersThatCallEachOtherKeepOneLinkAndDoubleNothing() {
        hq.dials("shop");
        hq.owner.create("orders");
        shop.owner.create("orders").send("orders@hq", Letter.of(1));
        hq.owner.send("orders@shop", Letter.of(2));

        mesh.settle();

        assertThat(mesh.wires).hasSize(1);
        assertThat(hq.owner.texts("orders")).containsExactly("1");
        assertThat(shop.owner.texts("orders")).containsExactly("2");
    }

    @Test
    void peersNameIsStillItsOwnAfterACrash() {
        hq.knows(PeerSettings.at("shop", "")).owner.create("orders");
        mesh.settle();
        mesh.takeDown(shop);
        hq.crashAndRestart();
        Mesh.Node twin = mesh.add("twin");
        twin.change(new PeerChange.SetName("shop"));
        twin.dials("hq").owner.send("orders@hq", Letter.of(1));

        mesh.advance(5_001);

        assertThat(hq.owner.texts("orders")).isEmpty();
        assertThat(twin.peer("hq").link().lastError()).contains("another queue manager");
    }

    @Test
    void queueThatHasBeenEmptyTakesItsNewRouteEvenAfterACrash() {
        hq.owner.create("orders");
        shop.owner.send("orders@hq", Letter.of(1));
        mesh.settle();
        shop.rig.tick();
        mesh.add("depot");
        shop.dials("depot").reaches("hq", "depot");
        shop.crashAndRestart();

        shop.owner.send("orders@hq", Letter.of(2));

        assertThat(shop.outgoing()).extracting(OutgoingStatus::nextHop).containsExactly("depot");
    }

    @Test
    void relayCannotSpeakForAHostThatHasItsOwnLink() {
        hq.owner.create("orders");
        mesh.settle();
        mesh.takeDown(shop);
        mesh.add("depot").dials("hq");
        shop.dials("depot").reaches("hq", "depot");
        shop.owner.send("orders@hq", Letter.of(1));

        mesh.heal();

        assertThat(hq.owner.texts("orders")).isEmpty();
        assertThat(mesh.nodes.values().stream().flatMap(node -> node.deadLetters().stream()))
                .containsExactly("1 ACCESS_DENIED");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void messageCountsAsEncryptedOnlyIfItsSendAndItsLinkWere(boolean linkIsEncrypted) {
        mesh.encrypted = linkIsEncrypted;
        hq.owner.create("orders", QueueProperties.DEFAULT.withAdmission(new Admission(false, true)));
        WireClient plain = shop.rig.client();
        plain.connect(false);
        plain.send("orders@hq", Letter.of("plain"));
        shop.owner.send("orders@hq", Letter.of("safe"));

        mesh.heal();

        assertThat(hq.owner.texts("orders")).isEqualTo(linkIsEncrypted ? List.of("safe") : List.of());
    }

    @Test
    void peerThatHasNotLoggedInVouchesForNobody() {
        hq.owner.create("orders");
        var users = new Users(shop.rig);
        users.admin.send("orders@hq", Letter.of(1));

        mesh.heal();

        assertThat(hq.owner.browse("orders", ""))
                .extracting(message -> message.arrival().sender().user())
                .containsExactly("");
    }

    @Test
    void peerThatIsCalledHasOnlyTheRightsOfTheUserWithItsName() {
        var users = new Users(shop.rig);
        shop.owner.create("open").create("closed");
        mesh.settle();
        users.allow("hq", "open", Right.SEND);
        hq.owner.send("open@shop", Letter.of(1));
        hq.owner.send("closed@shop", Letter.of(2));

        mesh.settle();

        assertThat(shop.owner.texts("open")).containsExactly("1");
        assertThat(hq.deadLetters()).containsExactly("2 ACCESS_DENIED");
    }

    @Test
    void memberOfTheDirectorySeesOnlyThePublicQueuesThatItHasARightOn() {
        var users = new Users(hq.rig);
        users.add("shop");
        hq.owner.create(".\\open").create(".\\secret");
        shop.change(new PeerChange.SetPeer(directory, new Login("shop", Users.PASSWORD)));
        mesh.heal();
        assertThat(publicQueues(shop)).isEmpty();

        users.allow("shop", ".\\open", Right.SEND);
        mesh.settle();

        assertThat(publicQueues(shop)).containsExactly("hq\\open");
    }

    @Test
    void memberThatTheDirectoryRemovesIsForgottenByTheOthersForGood() {
        Mesh.Node depot = mesh.add("depot").knows(directory);
        depot.owner.create(".\\stock");
        mesh.heal();
        hq.owner.create(".\\orders");
        shop.knows(directory);
        mesh.heal();
        assertThat(publicQueues(shop)).containsExactly("depot\\stock", "hq\\orders");

        mesh.takeDown(depot);
        hq.change(new PeerChange.RemovePeer("depot"));
        mesh.settle();
        shop.rig.tick();
        shop.crashAndRestart();

        assertThat(publicQueues(shop)).containsExactly("hq\\orders");
    }

    /** A part that is restored must replace its stored item, or its old state could come back at a later start. */
    @Test
    void changingEverythingAgainAfterARestartStoresNoSecondItemForIt() {
        hq.owner.create("orders");
        shop.owner.create("orders");
        List<List<Integer>> counts = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            shop.change(new PeerChange.SetName("shop"));
            shop.knows(directory);
            hq.owner.create(".\\public" + round);
            shop.owner.send("orders@hq", Letter.of(round));
            shop.owner.await(shop.owner.postCommit(new Memo("key", round == 0 ? "" : "set", "set", 1_000_000)));
            mesh.heal();
            hq.owner.send("orders@shop", Letter.of(round));
            mesh.heal();

            mesh.takeDown(shop);
            shop.rig.stop();
            try (Store store = Store.open(shop.rig.disk, StoreOptions.SMALL, () -> {})) {
                counts.add(Stream.of(Item.Kind.values())
                        .map(kind -> kind.in(store.contents()).size())
                        .toList());
            }
            shop.rig.start();
            shop.owner.reconnect();
        }

        assertThat(counts).containsOnly(counts.get(0));
    }

    private static List<String> publicQueues(Mesh.Node node) {
        return ((Response.PublicQueues) node.owner.call(new ManagerOperation.ListPublicQueues("")))
                .queues().stream().map(PublicQueue::path).toList();
    }
}
