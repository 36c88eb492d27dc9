package dev.lanner.servers;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.MemberStatus;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.servers.app.Queues;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A queue manager as an administrator outside the server sees it. Each call connects anew. */
final class Outside implements AutoCloseable {
    static final Login OPERATOR = new Login("operator", "operator's own");

    final String url;
    private final LannerConnectionFactory factory;

    Outside(String url) {
        this.url = url;
        factory = new LannerConnectionFactory(url);
        factory.setUserName(OPERATOR.user());
        factory.setPassword(OPERATOR.password());
    }

    /** Turns logins on. Each user may create, send and receive anything, and shop may recover too. */
    void addUsers() {
        secure(security -> {
            security.addUser(OPERATOR.user(), PasswordHash.of(OPERATOR.password(), 1), true);
            for (String user : List.of("shop", "ann", "bob")) {
                security.addUser(user, PasswordHash.of(Queues.PASSWORD, 1), false);
                security.changeRights(How.ALLOW, user, Set.of(Right.CREATE, Right.SEND, Right.RECEIVE), "*");
            }
            security.changeRights(How.ALLOW, "shop", Set.of(Right.RECOVER), Grant.MACHINE);
        });
    }

    /** The set-up script's options for the login of shop, followed by these. */
    static String[] asShop(AppServer server, String... more) throws IOException {
        Path file = Files.writeString(server.folder().resolve("shop.password"), Queues.PASSWORD + "\n");
        return Stream.concat(Stream.of("--set", "UserName=shop", "--set", "PasswordFile=" + file), Stream.of(more))
                .toArray(String[]::new);
    }

    void secure(Consumer<SecurityAdmin> change) {
        connected(client -> {
            change.accept(client.security());
            return null;
        });
    }

    void publish(String topic, String text) {
        try (JMSContext context = factory.createContext()) {
            context.createProducer().send(context.createTopic(topic), text);
        }
    }

    List<MemberStatus> subscriptions(String topic) {
        return administer(admin -> admin.members(QueueName.topic(topic)));
    }

    void create(QueueSettings settings, String... queues) {
        for (String queue : queues) {
            administer(admin -> {
                admin.create(QueueName.parse(queue), settings);
                return null;
            });
        }
    }

    QueueStatus status(String queue) {
        return administer(admin -> admin.describe(QueueName.parse(queue)));
    }

    List<String> queues() {
        return administer(Admin::list).stream().map(QueueStatus::name).toList();
    }

    List<BranchStatus> branches() {
        return administer(Admin::branches);
    }

    /** The name of the member that leads its cluster. */
    String leader() {
        return administer(Admin::machine).cluster().members().stream()
                .filter(member -> member.state() == ClusterStatus.State.LEADER)
                .findFirst()
                .orElseThrow()
                .name();
    }

    List<String> drain(String queue) {
        try (JMSContext context = factory.createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue(queue));
            return Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                    .takeWhile(Objects::nonNull)
                    .toList();
        }
    }

    void send(String queue, String text, String replyTo) {
        send(queue, List.of(text), replyTo);
    }

    void send(String queue, List<String> texts, String replyTo) {
        try (JMSContext context = factory.createContext()) {
            for (String text : texts) {
                context.createProducer()
                        .setJMSReplyTo(context.createQueue(replyTo))
                        .send(context.createQueue(queue), text);
            }
        }
    }

    String receive(String queue) {
        try (JMSContext context = factory.createContext()) {
            return context.createConsumer(context.createQueue(queue)).receiveBody(String.class, 30_000);
        }
    }

    @Override
    public void close() {
        factory.close();
    }

    private <T> T administer(Function<Admin, T> call) {
        return connected(call.compose(Client::admin));
    }

    private <T> T connected(Function<Client, T> call) {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect(OPERATOR)) {
            return call.apply(client);
        }
    }
}
