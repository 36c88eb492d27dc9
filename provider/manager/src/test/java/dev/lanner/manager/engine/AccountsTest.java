package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Changes of users, groups and rights take effect at once, and last through a crash. */
class AccountsTest {

    private final Rig rig = new Rig();
    private final Users users = new Users(rig);
    private final WireClient admin = users.admin.create("q");
    private WireClient ann = users.add("ann");

    @Test
    void membershipOfAGroupGivesItsRightsUntilItOrTheGroupEnds() {
        users.change(new SecurityChange.AddGroup("clerks"));
        users.allow("clerks", "q", Right.SEND);
        crash();
        users.change(new SecurityChange.SetMember("clerks", "ann", true));
        assertAnnMaySend(true);
        users.change(new SecurityChange.SetMember("clerks", "ann", false));
        assertAnnMaySend(false);

        users.change(new SecurityChange.SetMember("clerks", "ann", true));
        users.change(new SecurityChange.RemoveGroup("clerks"));
        assertThat(accounts()).flatExtracting(Account::groups).containsExactly(Account.ADMINISTRATORS);
        assertAnnMaySend(false);
        assertThat(grants()).isEmpty();
        assertThat(accounts()).extracting(Account::name).doesNotContain("clerks");
        assertThat(accounts()).flatExtracting(Account::groups).containsExactly(Account.ADMINISTRATORS);
    }

    @Test
    void rightThatIsRevokedOrResetStaysAway() {
        users.allow("ann", "q", Right.SEND);
        assertAnnMaySend(true);
        users.revoke("ann", "q", Right.SEND);
        assertAnnMaySend(false);

        users.allow("ann", "q*", Right.SEND);
        assertAnnMaySend(true);
        users.change(new SecurityChange.ResetRights("q*"));
        assertAnnMaySend(false);
    }

    @Test
    void deletedQueueTakesItsGrantsWithIt() {
        users.allow("ann", "q", Right.SEND);
        admin.call(new QueueOperation.DeleteQueue("q"));
        crash();

        assertThat(grants()).isEmpty();
    }

    @Test
    void newOwnerHasEveryRightAndTheFormerNone() {
        users.change(new SecurityChange.SetOwner("q", "ann"));
        assertAnnMaySend(true);
        users.change(new SecurityChange.SetOwner("q", "root"));
        assertAnnMaySend(false);
    }

    @Test
    void removedUserLosesItsLinkAndStaysRemoved() {
        crash();
        users.change(new SecurityChange.RemoveUser("ann"));
        assertThat(ann.closed).isTrue();

        rig.crashAndRestart();
        admin.reconnect();

        assertThat(accounts()).extracting(Account::name).doesNotContain("ann");
    }

    @Test
    void newPasswordLastsThroughACrash() {
        users.change(new SecurityChange.SetPassword("ann", Users.hash("new password")));

        rig.crashAndRestart();

        assertThat(mayLogIn("new password")).isTrue();
        assertThat(mayLogIn(Users.PASSWORD)).isFalse();
    }

    @Test
    void linkThatChangedItsOwnPasswordStillEndsAtTheNextChange() {
        ann.call(new ManagerOperation.Secure(new SecurityChange.SetPassword("ann", Users.hash("her own choice"))));
        assertThat(ann.closed).isFalse();

        users.change(new SecurityChange.SetPassword("ann", Users.hash("taken away")));

        assertThat(ann.closed).isTrue();
    }

    @Test
    void everyChangeOfAQueueOrAPeerLeavesItsLineInTheAuditLog() {
        rig.audit.clear();
        admin.create("topic:news");
        Stream.of(
                        new QueueOperation.SetQueue("q", 0, QueueSettings.ORDERED, QueueProperties.DEFAULT),
                        new QueueOperation.PauseQueue("q", true),
                        new QueueOperation.PurgeQueue("q"),
                        new QueueOperation.SetMember("topic:news", "q", true),
                        new ManagerOperation.SetMachineQuota(1_000_000),
                        new ManagerOperation.ChangePeers(new PeerChange.SetName("here")),
                        new ManagerOperation.ChangePeers(
                                new PeerChange.SetPeer(PeerSettings.at("there", ""), Login.NONE)),
                        new ManagerOperation.ChangePeers(new PeerChange.RemovePeer("there")),
                        new ManagerOperation.ChangePeers(new PeerChange.SetOnline(false)))
                .forEach(admin::call);

        assertThat(rig.audit)
                .zipSatisfy(
                        List.of(
                                "queue-created",
                                "queue-changed",
                                "queue-paused",
                                "queue-purged",
                                "topic-joined",
                                "machine-changed",
                                "renamed",
                                "peer-set",
                                "peer-removed",
                                "went-offline"),
                        (line, event) -> assertThat(line).contains(event, "root"));
    }

    @Test
    void userCannotAdministerAccountsPatternsOrTheMachine() {
        Stream.of(
                        new ManagerOperation.Secure(new SecurityChange.SetMember(Account.ADMINISTRATORS, "ann", true)),
                        new ManagerOperation.Secure(new SecurityChange.SetPassword("root", Users.hash("my password"))),
                        new ManagerOperation.Secure(new SecurityChange.ResetRights("*")),
                        new ManagerOperation.Secure(new SecurityChange.ResetRights(Grant.MACHINE)),
                        new ManagerOperation.ListAccounts(""),
                        new ManagerOperation.ListGrants("", 0),
                        new ManagerOperation.SetMachineQuota(1),
                        new ManagerOperation.ListPeers(""),
                        new ManagerOperation.ChangePeers(new PeerChange.SetOnline(false)))
                .forEach(operation -> assertDenied(() -> ann.call(operation)));
    }

    @Test
    void puttingAQueueInATopicTakesTheRightsThatItPassesOn() {
        admin.create("topic:news");
        var join = new QueueOperation.SetMember("topic:news", "q", true);
        users.allow("ann", "topic:news", Right.PERMISSIONS);
        users.allow("ann", "q", Right.PERMISSIONS, Right.SEND);
        assertDenied(() -> ann.call(join));
        users.allow("ann", "topic:news", Right.RECEIVE);
        users.revoke("ann", "q", Right.SEND);
        assertDenied(() -> ann.call(join));
        users.allow("ann", "q", Right.SEND);
        ann.call(join);
        crash();
        admin.send("topic:news", Letter.of("joined"));

        ann.call(new QueueOperation.SetMember("topic:news", "q", false));
        crash();
        admin.send("topic:news", Letter.of("left"));

        assertThat(admin.texts("q")).containsExactly("joined");
    }

    /** Checks it now, and again after a crash. */
    private void assertAnnMaySend(boolean may) {
        for (int checks = 0; checks < 2; checks++) {
            if (may) {
                ann.send("q", Letter.of("a"));
            } else {
                assertDenied(() -> ann.send("q", Letter.of("a")));
            }
            crash();
        }
    }

    private boolean mayLogIn(String password) {
        var client = users.client("ann", password, WireClient.LOOPBACK);
        client.sayHello();
        rig.settle();
        return client.welcome != null;
    }

    private List<Grant> grants() {
        return ((Response.Grants) admin.call(new ManagerOperation.ListGrants("", 0))).grants();
    }

    private List<Account> accounts() {
        return ((Response.Accounts) admin.call(new ManagerOperation.ListAccounts(""))).accounts();
    }

    private void crash() {
        rig.crashAndRestart();
        admin.reconnect();
        ann = users.connect("ann");
    }
}
