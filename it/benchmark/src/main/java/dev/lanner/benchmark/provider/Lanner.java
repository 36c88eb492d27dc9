package dev.lanner.benchmark.provider;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;

/** Lanner, on its defaults. Its server is the ordinary command. */
public final class Lanner {
    private static final String OPTIONS = "?createQueues=true";

    static final String FAR = "far";

    private Lanner() {}

    public static LannerConnectionFactory connect(Address address) throws Exception {
        var factory = new LannerConnectionFactory(url(address));
        if (address.keys() != null) {
            factory.setUserName(Keys.USER);
            factory.setPassword(Keys.PASSWORD);
        }
        return factory;
    }

    public static String url(Address address) {
        Keys keys = address.keys();
        return keys == null
                ? "lanner://" + address.hostAndPort() + OPTIONS
                : "lanners://%s%s&trust=%s&trustPasswordFile=%s"
                        .formatted(address.hostAndPort(), OPTIONS, keys.trust(), keys.passwordFile());
    }

    /** The traffic is not an administrator's, whose rights need no check. */
    public static void addUsers(Address address) {
        administer(address, client -> {
            SecurityAdmin security = client.security();
            PasswordHash password = PasswordHash.of(Keys.PASSWORD);
            security.addUser("admin", password, true);
            security.addUser(Keys.USER, password, false);
            security.changeRights(SecurityChange.How.ALLOW, Keys.USER, Set.of(Right.CREATE), "system$");
        });
    }

    /** Names the broker that others forward to, and gives it their queue. */
    public static void prepareFar(Address far, String queue) {
        administer(far, client -> {
            client.peers().setName(FAR);
            client.admin().create(QueueName.parse(queue), QueueSettings.DEFAULT);
        });
    }

    public static void forward(Address near, Address way) {
        administer(near, client -> {
            client.peers().setName("near");
            client.peers().set(PeerSettings.at(FAR, url(way)), Login.NONE);
        });
    }

    public static String atFar(String queue) {
        return queue + "@" + FAR;
    }

    static void administer(Address address, Consumer<Client> action) {
        try (var connector = new Connector(LannerUrl.parse(url(address)));
                Client client = connector.connect(Login.NONE)) {
            action.accept(client);
        }
    }

    public static XAConnectionFactory connectXa(Address address) throws Exception {
        return connect(address);
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        return new LannerConnectionFactory("lanner:embedded:" + folder + OPTIONS);
    }
}
