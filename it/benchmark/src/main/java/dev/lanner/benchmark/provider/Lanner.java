package dev.lanner.benchmark.provider;

import static dev.lanner.benchmark.row.Setting.LINK;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.load.Vendor;
import dev.lanner.benchmark.row.Row;
import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Lanner, on its defaults. Its server is the ordinary command. */
public final class Lanner implements Vendor {
    private static final String OPTIONS = "?createQueues=true";

    static final String FAR = "far";

    private final Address address;
    private final LannerConnectionFactory factory;

    public Lanner(Site site, Row row) throws Exception {
        address = site.address(row);
        factory = new LannerConnectionFactory(
                switch (row.text(LINK)) {
                    case "embedded" -> "lanner:embedded:" + site.store() + OPTIONS;
                    case "cluster" -> awaitLeader("lanner://" + new Replicas(site).memberHosts() + OPTIONS);
                    default -> url(address);
                });
        if (address.keys() != null) {
            addUsers(address);
            factory.setUserName(Keys.USER);
            factory.setPassword(Keys.PASSWORD);
        }
    }

    @Override
    public ConnectionFactory factory(Row row) {
        return factory;
    }

    @Override
    public void purge(Row row) {
        administer(address, client -> client.admin().purge(QueueName.parse(row.text(QUEUE))));
    }

    @Override
    public String startJournal() {
        QueueProperties withJournal = QueueProperties.DEFAULT.withJournal(true);
        administer(
                address,
                client -> client.admin().create(QueueName.parse(JOURNALED), QueueSettings.DEFAULT, withJournal));
        return JOURNALED + ";journal";
    }

    @Override
    public boolean makesReceipts() {
        return true;
    }

    @Override
    public void askForReceipt(Message message, String queue) throws JMSException {
        message.setIntProperty(LannerProperties.ACKNOWLEDGE, LannerProperties.POSITIVE_RECEIVE);
        message.setStringProperty(LannerProperties.ADMIN_QUEUE, queue);
    }

    public static String url(Address address) {
        Keys keys = address.keys();
        return keys == null
                ? "lanner://" + address.hostAndPort() + OPTIONS
                : "lanners://%s%s&trust=%s&trustPasswordFile=%s"
                        .formatted(address.hostAndPort(), OPTIONS, keys.trust(), keys.passwordFile());
    }

    /** Members say that they are ready before they have formed their cluster. The row's time limit ends the wait. */
    private static String awaitLeader(String url) throws InterruptedException {
        while (true) {
            try (var connector = new Connector(LannerUrl.parse(url));
                    Client client = connector.connect()) {
                if (client.admin().machine().cluster().members().stream()
                        .allMatch(member -> member.state().takesPart())) {
                    return url;
                }
            } catch (LannerException failure) {
                if (failure.code() != ErrorCode.UNAVAILABLE) {
                    throw failure;
                }
            }
            TimeUnit.MILLISECONDS.sleep(100);
        }
    }

    /** The traffic is not an administrator's, whose rights need no check. */
    private static void addUsers(Address address) {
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
}
