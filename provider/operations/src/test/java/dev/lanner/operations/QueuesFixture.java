package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Received;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.QueueManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A queue manager in memory with the queues {@code orders} and {@code other}, and a client of it. */
abstract class QueuesFixture {
    static final QueueName ORDERS = QueueName.parse("orders");
    static final QueueName OTHER = QueueName.parse("other");

    /** In memory, the audit log goes to this logger. The field keeps it, and so its setting, alive. */
    private static final Logger AUDIT = Logger.getLogger("dev.lanner.audit");

    static {
        AUDIT.setUseParentHandlers(false);
    }

    final QueueManager manager = QueueManager.inMemory();
    final int port = manager.listen(0).getPort();
    final Connector connector = new Connector(LannerUrl.parse("lanner://localhost:" + port));
    final Client client = connector.connect();
    final Admin admin = client.admin();

    @BeforeEach
    void createQueues() {
        create(ORDERS, Kind.ANY);
        create(OTHER, Kind.ANY);
        client.start();
    }

    @AfterEach
    void stop() {
        client.close();
        connector.close();
        manager.close();
    }

    void create(QueueName queue, Kind kind) {
        admin.create(queue, QueueSettings.DEFAULT, QueueProperties.DEFAULT.withKind(kind));
    }

    /** Turns logins on, which ends the fixture's own client. */
    Client connectAsFirstUser() {
        client.security().addUser("root", PasswordHash.of("secret words", 1), true);
        return connector.connect(new Login("root", "secret words"));
    }

    Client connectAsSenderTo(QueueName queue, Client root) {
        root.security().addUser("ann", PasswordHash.of("secret words", 1), false);
        root.security().changeRights(SecurityChange.How.ALLOW, "ann", Set.of(Right.SEND), queue.toString());
        return connector.connect(new Login("ann", "secret words"));
    }

    void setQuota(QueueName queue, String quota) {
        QueueChanges.fromJson(Map.of("quotaBytes", Notation.sizeLimit(quota))).update(admin, queue);
    }

    /** Each is a message's JSON, with single quotes for double ones. */
    void send(QueueName queue, String... messages) {
        try (ClientSession session = client.openSession(AcknowledgeMode.BATCH)) {
            for (String json : messages) {
                Draft draft = Draft.of(Json.readObject(json.replace('\'', '"').getBytes(UTF_8)));
                session.sender().send(queue, draft.encode(queue, client.nextMessageId()), Use.SEND);
            }
            session.commit();
        }
    }

    /** Sends texts that count up from 0, and returns them. */
    List<String> fill(QueueName queue, int count) {
        List<String> texts =
                IntStream.range(0, count).mapToObj("%05d"::formatted).toList();
        send(queue, texts.stream().map("{'body':'%s'}"::formatted).toArray(String[]::new));
        return texts;
    }

    List<WholeMessage> messages(QueueName queue) {
        try (ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC)) {
            return Stream.generate(session.inventory(queue, "", 0, true)::next)
                    .takeWhile(Objects::nonNull)
                    .toList();
        }
    }

    List<String> texts(QueueName queue) {
        return messages(queue).stream()
                .map(message -> String.valueOf(view(message).textBody()))
                .toList();
    }

    void awaitDepth(QueueName queue, long depth) {
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> admin.describe(queue).messages() == depth);
    }

    static MessageView view(WholeMessage message) {
        return MessageView.of(message.bytes());
    }

    /** Takes the first message, which the session then holds. */
    static WholeMessage hold(ClientSession session, QueueName queue) {
        try (ClientConsumer consumer = session.subscribe(queue, "")) {
            Received received = requireNonNull(consumer.receive(Duration.ofSeconds(30)));
            received.finish();
            return received.message();
        }
    }
}
