package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.manager.engine.security.Entrance;
import java.util.Set;
import java.util.UUID;

/** Logs clients in to a rig whose first user is its administrator. */
final class Users {
    static final String PASSWORD = "open sesame";

    final WireClient admin;
    private final Rig rig;
    private long keys;

    Users(Rig rig) {
        this.rig = rig;
        admin = client("root", PASSWORD, WireClient.LOOPBACK);
        admin.connect();
        change(new SecurityChange.AddUser("root", hash(PASSWORD), false));
    }

    static PasswordHash hash(String password) {
        return PasswordHash.of(password, 1);
    }

    /** Adds the user, and connects. */
    WireClient add(String user) {
        change(new SecurityChange.AddUser(user, hash(PASSWORD), false));
        return connect(user);
    }

    WireClient connect(String user) {
        WireClient client = client(user, PASSWORD, WireClient.LOOPBACK);
        client.connect();
        return client;
    }

    /** A client that has not said hello yet. */
    WireClient client(String user, String password, Entrance entrance) {
        var client = new WireClient(rig, new UUID(7, ++keys));
        client.login = new Login(user, password);
        client.entrance = entrance;
        return client;
    }

    void allow(String account, String target, Right... rights) {
        change(new SecurityChange.ChangeRights(SecurityChange.How.ALLOW, account, Set.of(rights), target));
    }

    void deny(String account, String target, Right... rights) {
        change(new SecurityChange.ChangeRights(SecurityChange.How.DENY, account, Set.of(rights), target));
    }

    void revoke(String account, String target, Right... rights) {
        change(new SecurityChange.ChangeRights(SecurityChange.How.REVOKE, account, Set.of(rights), target));
    }

    void change(SecurityChange change) {
        admin.call(new ManagerOperation.Secure(change));
    }

    static void assertRefused(ErrorCode code, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        LannerException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    static void assertDenied(Runnable action) {
        assertRefused(ErrorCode.ACCESS_DENIED, action);
    }
}
