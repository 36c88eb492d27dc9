package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertDenied;
import static dev.lanner.manager.engine.Users.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.core.wire.SessionOperation;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What is kept for a client across links and restarts, and when it ends. */
class ClientLifeTest {

    private static final long KEPT_MILLIS = 5 * 60_000;

    private final Rig rig = new Rig();
    private final WireClient client = rig.client().create("q");
    private final String temporary = QueueName.temporary(client.id, 1).toString();

    @Test
    void clientThatComesBackKeepsItsTemporaryQueueForGood() {
        client.create(temporary).send(temporary, Letter.of("kept"));
        client.die();
        client.reconnect();

        rig.advance(KEPT_MILLIS);

        assertThat(client.texts(temporary)).containsExactly("kept");
    }

    @Test
    void temporaryQueueOutlastsItsClientsSessionsButNotItsAbsenceAfterARestart() {
        client.create(temporary).call(new SessionOperation.CloseSession());
        client.die();
        client.connect();
        assertThat(client.texts(temporary)).isEmpty();
        client.call(new SessionOperation.Goodbye());
        rig.crashAndRestart();
        assertRefused(ErrorCode.QUEUE_DELETED, () -> rig.client().status(temporary));

        client.connect();
        client.create(temporary);
        rig.crashAndRestart();
        rig.advance(KEPT_MILLIS);
        assertRefused(ErrorCode.QUEUE_DELETED, () -> rig.client().status(temporary));
    }

    @Test
    void anotherClientCanNeitherCreateNorDeleteItsTemporaryQueue() {
        var other = rig.client();
        assertRefused(ErrorCode.NOT_ALLOWED, () -> other.create(temporary));
        client.create(temporary);
        assertRefused(ErrorCode.NOT_ALLOWED, () -> other.call(new QueueOperation.DeleteQueue(temporary)));
    }

    @Test
    void changesOfPeersAndRightsAreKnownToHaveTakenEffectAfterACrash() {
        for (Operation change : List.of(
                new ManagerOperation.ChangePeers(new PeerChange.SetName("here")),
                new ManagerOperation.ChangePeers(new PeerChange.SetPeer(PeerSettings.at("there", ""), Login.NONE)),
                new ManagerOperation.ChangePeers(new PeerChange.KeepPeer(PeerSettings.at("there", ""), Login.NONE)),
                new ManagerOperation.ChangePeers(new PeerChange.RemovePeer("there")),
                new ManagerOperation.ChangePeers(new PeerChange.SetOnline(false)),
                new ManagerOperation.ChangePeers(new PeerChange.Renew(new UUID(1, 2))),
                new ManagerOperation.Secure(new SecurityChange.AddGroup("clerks")))) {
            client.call(change);
            rig.crashAndRestart();
            client.connect();
            assertThat(client.welcome.outcomes())
                    .as("%s", change)
                    .extracting(Outcome::applied)
                    .containsExactly(client.lastNumber);
        }
    }

    @Test
    void expressSendAndEmptyCommitAreKnownToHaveTakenEffectOnTheNextLink() {
        for (Runnable command :
                List.<Runnable>of(() -> client.send("q", Letter.of("a").express()), client::commit)) {
            command.run();
            client.die();
            client.connect();
            assertThat(client.welcome.outcomes()).extracting(Outcome::applied).containsExactly(client.lastNumber);
        }
    }

    @Test
    void durableSubscriptionIsOnDiskWhenItsConsumerIsGranted() {
        client.create("topic:news")
                .reader("topic:news", "", false, new Membership(Membership.Kind.DURABLE, "", "all", ""));

        rig.crashAndRestart();
        client.reconnect();
        client.send("topic:news", Letter.of("a"));

        assertThat(client.texts("subscription:all")).containsExactly("a");
    }

    @Test
    void replayRemovesFromATemporaryQueueOnlyForItsOwner() {
        client.create(temporary).send(temporary, Letter.of("a"));
        MessageRef message = client.reader(temporary, "", true).next().ref();
        client.die();
        var other = rig.client();

        other.reconnect(message);
        assertThat(other.status(temporary).messages()).isEqualTo(1);
        client.reconnect(message);
        assertThat(other.status(temporary).messages()).isZero();
    }

    @Test
    void replayedAcknowledgementIsOnDiskOnceTheClientHasSynced() {
        client.send("q", Letter.of("a"));
        MessageRef message = client.reader("q", "", true).next().ref();
        client.die();
        client.reconnect(message);

        rig.crashAndRestart();

        assertThat(rig.client().status("q").messages()).isZero();
    }

    @Test
    void returningClientIsNotToldOfASendThatACrashCouldTakeBack() {
        client.post("q", Letter.of("a"), false);
        Response.Welcome before = client.welcome;

        client.sayHello();
        rig.engine.endTurn();

        assertThat(client.welcome).isSameAs(before);
        rig.settle();
        assertThat(client.welcome.outcomes()).extracting(Outcome::applied).containsExactly(client.lastNumber);
    }

    @Test
    void flaggedMessageIsKeptFromOthersAtEachLossOfALinkButNotAtEachRestart() {
        client.send("q", Letter.of("a"), Letter.of("b"));
        for (int losses = 0; losses < 2; losses++) {
            MessageRef acknowledged = client.reader("q", "", true).next().ref();
            client.die();
            var rival = rig.client().reader("q");
            rival.ask(Need.WAITING, 0);
            rig.advance(1_500);
            assertThat(rival.buffer).isEmpty();
            rival.close();
            client.reconnect(acknowledged);
        }

        client.send("q", Letter.of("c"));
        client.call(new SessionOperation.CloseSession());
        client.connect(false);
        client.reader("q", "", true).next();
        client.die();
        rig.advance(2_000);
        rig.restart();
        assertThat(rig.client().reader("q").nextText()).isEqualTo("c");
    }

    @Test
    void clientIdIsFreeOnceItsLinkIsLostOrItsClientHasLeft() {
        var claim = new SessionOperation.ClaimClientId("till");
        var other = rig.client();
        client.call(claim);
        assertRefused(ErrorCode.CLIENT_ID_IN_USE, () -> other.call(claim));

        client.die();
        other.call(claim);
        other.call(new SessionOperation.Goodbye());

        assertThat(rig.client().call(claim)).isInstanceOf(Response.Done.class);
    }

    @Test
    void changingTheClusterAndListingEveryonesBranchesTakeRights() {
        var change = new ManagerOperation.ChangeCluster(new ClusterChange(ClusterChange.Kind.REMOVE, "a"));
        var ann = new Users(rig).add("ann");

        assertDenied(() -> ann.call(new BranchOperation.ListBranches(0, true)));
        assertDenied(() -> ann.call(change));
        assertRefused(ErrorCode.NOT_ALLOWED, () -> client.call(change));
    }
}
