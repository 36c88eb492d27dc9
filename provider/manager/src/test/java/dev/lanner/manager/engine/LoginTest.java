package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.core.wire.Stamp;
import dev.lanner.manager.engine.security.Entrance;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LoginTest {
    private static final Entrance REMOTE_TLS = Entrance.network("192.0.2.1", false, true, null);

    private final Rig rig = new Rig();

    @Test
    void withoutUsersOnlyLoopbackIsServed() {
        var remote = new WireClient(rig, new UUID(1, 1));
        remote.entrance = REMOTE_TLS;
        assertThat(refusalOf(remote)).contains("Off loopback");
    }

    @Test
    void offLoopbackAUserNeedsTls() {
        var users = new Users(rig);
        assertThat(refusalOf(users.client("root", Users.PASSWORD, Entrance.network("192.0.2.1", false, false, null))))
                .contains("TLS");
        WireClient remote = users.client("ROOT", Users.PASSWORD, REMOTE_TLS);
        remote.connect();
        assertThat(remote.welcome.stamp()).isEqualTo(new Stamp("root", true));
    }

    @Test
    void theFirstUserEndsAnonymousNetworkLinksAndLeavesTheOwner() {
        WireClient owner = rig.client();
        WireClient anonymous = rig.client();
        anonymous.connect(false);
        var users = new Users(rig);
        assertThat(anonymous.dismissed.code()).isEqualTo(ErrorCode.LOGIN_REFUSED);
        assertThat(refusalOf(users.client("", "", WireClient.LOOPBACK))).contains("give a user name");
        owner.create("a");
        assertThat(users.admin.create("b").status("b").owner()).isEqualTo("root");
    }

    @Test
    @Tag("slow")
    void aWrongPasswordAndAnUnknownUserGetTheSameAnswerAndNeitherIsLogged() {
        var users = new Users(rig);
        assertThat(refusalOf(users.client("root", "secret guess", WireClient.LOOPBACK)))
                .isEqualTo(refusalOf(users.client("secret typo", "secret guess", WireClient.LOOPBACK)));
        assertThat(rig.audit)
                .filteredOn(line -> line.startsWith("login-refused"))
                .hasSize(2);
        assertThat(rig.audit).noneMatch(line -> line.contains("secret"));
    }

    @Test
    void manyLinksOfOneUserShareOneSlowHash() {
        var users = new Users(rig);
        List<WireClient> pool = Stream.generate(() -> users.client("root", Users.PASSWORD, WireClient.LOOPBACK))
                .limit(20)
                .toList();
        pool.forEach(WireClient::sayHello);
        rig.settle();
        users.connect("root");
        assertThat(pool).allMatch(client -> client.welcome != null);
        assertThat(rig.slowHashes).isEqualTo(1);
    }

    @Test
    void failuresMakeEvenTheRightPasswordWaitButOnlyAtTheirAddress() {
        var users = new Users(rig);
        users.connect("root");
        for (int i = 0; i < 8; i++) {
            rig.advance(4_000);
            refusalOf(users.client("root", "guess " + i, WireClient.LOOPBACK));
        }
        WireClient right = users.client("root", Users.PASSWORD, WireClient.LOOPBACK);
        right.sayHello();
        users.client("root", Users.PASSWORD, REMOTE_TLS).connect();
        rig.advance(3_000);
        assertThat(right.welcome).isNull();
        rig.advance(200);
        assertThat(right.welcome).isNotNull();
    }

    @Test
    void aGuesserGainsNothingFromTheOtherAddressesOfItsIpv6Network() {
        var users = new Users(rig);
        refusalOf(users.client("root", "guess 1", Entrance.network("2001:db8:0:1:0:0:0:1", false, true, null)));
        WireClient neighbour =
                users.client("root", "guess 2", Entrance.network("2001:db8:0:1:0:0:0:2", false, true, null));
        neighbour.sayHello();
        refusalOf(users.client("root", "guess 3", Entrance.network("2001:db8:0:2:0:0:0:1", false, true, null)));
        assertThat(neighbour.dismissed).isNull();
        rig.advance(50);
        assertThat(neighbour.dismissed).isNotNull();
    }

    @Test
    void clientsThatRetryWithAnOldPasswordDoNotKeepOutTheNewOneOrFloodTheLog() {
        var users = new Users(rig);
        Stream.generate(() -> users.client("root", "the old one", WireClient.LOOPBACK))
                .limit(50)
                .forEach(WireClient::sayHello);
        WireClient right = users.client("root", Users.PASSWORD, WireClient.LOOPBACK);
        right.sayHello();
        rig.settle();
        rig.advance(100);
        assertThat(right.welcome).isNotNull();

        for (int i = 0; i < 50; i++) {
            refusalOf(users.client("", "", WireClient.LOOPBACK));
        }
        assertThat(rig.audit)
                .filteredOn(line -> line.startsWith("login-refused"))
                .hasSize(3);
    }

    @Test
    @Tag("slow")
    void aCertificateLogsItsUserIn() {
        var users = new Users(rig);
        users.change(new SecurityChange.AddUser("till", PasswordHash.NONE, false));
        WireClient till = users.client("", "", Entrance.network("192.0.2.1", false, true, "Till"));
        till.connect();
        assertThat(till.welcome.stamp().user()).isEqualTo("till");
        Users.assertDenied(() -> till.call(
                new ManagerOperation.Secure(new SecurityChange.SetPassword("till", Users.hash("my own way in")))));
        assertThat(refusalOf(users.client("root", "", till.entrance))).contains("not the user that was given");
        assertThat(refusalOf(users.client("till", "", REMOTE_TLS))).contains("wrong");
        assertThat(refusalOf(users.client("", "", Entrance.network("192.0.2.1", false, true, "other"))))
                .contains("not a user");
    }

    @Test
    void aNewPasswordEndsTheOtherLinksAndTheOldOneStopsWorking() {
        var users = new Users(rig);
        WireClient changer = users.add("ann");
        WireClient other = users.connect("ann");
        changer.call(new ManagerOperation.Secure(new SecurityChange.SetPassword("ann", Users.hash("a new password"))));
        assertThat(other.dismissed.code()).isEqualTo(ErrorCode.LOGIN_REFUSED);
        assertThat(changer.closed).isFalse();
        users.client("ann", "a new password", REMOTE_TLS).connect();
        assertThat(refusalOf(users.client("ann", Users.PASSWORD, REMOTE_TLS))).contains("wrong");
    }

    @Test
    void theLastAdministratorStays() {
        var users = new Users(rig);
        Users.assertRefused(
                ErrorCode.NOT_ALLOWED,
                () -> users.change(new SecurityChange.SetMember(Account.ADMINISTRATORS, "root", false)));
        Users.assertRefused(
                ErrorCode.NOT_ALLOWED,
                () -> rig.client().call(new ManagerOperation.Secure(new SecurityChange.RemoveUser("root"))));
    }

    @Test
    void theIdInATemporaryQueuesNameDoesNotResumeItsClient() {
        WireClient owner = rig.client();
        String queue = QueueName.temporary(owner.id, 1).toString();
        owner.create(queue);
        var other = new WireClient(rig, owner.id);
        other.connect();
        assertThat(owner.closed).isFalse();
        Users.assertRefused(ErrorCode.NOT_ALLOWED, () -> other.reader(queue));
    }

    @Test
    void aUsersTextCannotForgeAnAuditLine() {
        var users = new Users(rig);
        refusalOf(users.client("", "", Entrance.network("192.0.2.1", false, true, "x' user='root\nlogin")));
        assertThat(rig.audit.get(rig.audit.size() - 1)).doesNotContain("\n").doesNotContain("user='root");
    }

    @Test
    void eachLimitNamesItself() {
        rig.limits = new Limits(1, 1, 1_000);
        rig.restart();
        WireClient client = rig.client().create("q");
        client.connect(false);
        assertThatThrownBy(() -> rig.client().connect(false)).hasMessageContaining("1 connections");
        client.reader("q");
        assertThatThrownBy(() -> rig.client().reader("q")).hasMessageContaining("1 consumers");
        assertThatThrownBy(() -> client.sendAll(
                        "q", Stream.of(Letter.of(1).sized(600), Letter.of(2).sized(600))))
                .hasMessageContaining("1000 uncommitted bytes");
        client.sendAll("q", Stream.of(Letter.of(3).sized(600)));
        client.sendAll("q", Stream.of(Letter.of(4).sized(600)));
        assertThat(client.texts("q")).containsExactly("3", "4");
    }

    private String refusalOf(WireClient client) {
        client.sayHello();
        rig.settle();
        assertThat(client.welcome).isNull();
        assertThat(client.dismissed.code()).isEqualTo(ErrorCode.LOGIN_REFUSED);
        return client.dismissed.cause();
    }
}
