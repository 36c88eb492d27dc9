package dev.lanner.server.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Browser;
import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Use;
import dev.lanner.operations.Draft;
import dev.lanner.operations.Section;
import jakarta.jms.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ThrowingRunnable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A queue manager in memory, a settings file, and a handler that does what the test says. */
@SuppressWarnings("NullAway.Init") // JUnit sets the folder.
public abstract class Bench {
    static final QueueName ORDERS = QueueName.parse("orders");

    /** One retry at once, one after a delay, and then poison. */
    static final QueueSettings THREE_ATTEMPTS = new QueueSettings(3, 1, 30, 30, false);

    static final String HANDLER = "handler = '" + Scripted.class.getName() + "'\n";

    private static final Map<String, Bench> BY_NAME = new ConcurrentHashMap<>();

    final String name = UUID.randomUUID().toString();
    final Connector connector = new Connector(LannerUrl.parse("lanner:memory:" + name));
    final Client client = connector.connect();
    final ClientSession session = client.openSession(AcknowledgeMode.BATCH);

    /** For each call of the handler, the body and then the arguments. */
    final List<String> calls = new CopyOnWriteArrayList<>();

    volatile TriggerHandler script = (message, context) -> {};

    @TempDir
    Path folder;

    private @Nullable Triggers triggers;

    public static final class Scripted implements TriggerHandler {
        @Override
        public void handle(Message message, TriggerContext context) throws Exception {
            Bench bench = Objects.requireNonNull(BY_NAME.get(context.triggerName()));
            String body = message.isBodyAssignableTo(String.class) ? message.getBody(String.class) : "bytes";
            bench.calls.add(body + String.join("", context.arguments()));
            bench.script.handle(message, context);
        }
    }

    @AfterEach
    void closeBench() {
        if (triggers != null) {
            triggers.close(Duration.ZERO);
        }
        client.close();
        connector.close();
        BY_NAME.remove(name);
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion);
    }

    Section file(String toml) {
        try {
            return Section.read(Files.writeString(folder.resolve("lanner.toml"), toml));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Triggers start(String processing, String... rules) {
        return startWith("queue = 'orders'\nprocessing = '" + processing + "'", rules);
    }

    Triggers startWith(String keys, String... rules) {
        if (triggers != null) {
            triggers.close();
        }
        BY_NAME.put(name, this);
        String toml = "[[trigger]]\nname = '%s'\n%s\n[[trigger.rule]]\n%s"
                .formatted(name, keys, String.join("\n[[trigger.rule]]\n", rules));
        triggers = Triggers.start(Triggers.read(file(toml)), connector);
        return triggers;
    }

    Map<String, Object> state() {
        return Objects.requireNonNull(triggers).states().get(0);
    }

    /** Waits for the first failure. */
    String lastError() {
        eventually(() -> assertThat(state()).containsKey("lastError"));
        return String.valueOf(state().get("lastError"));
    }

    void createOrders() {
        client.admin().create(ORDERS, THREE_ATTEMPTS);
    }

    void send(String... bodies) {
        for (String body : bodies) {
            stage(Map.of("body", body));
        }
        session.commit();
    }

    MessageId send(Map<String, ?> fields) {
        MessageId id = stage(fields);
        session.commit();
        return id;
    }

    MessageId stage(Map<String, ?> fields) {
        MessageId id = client.nextMessageId();
        session.sender().send(ORDERS, Draft.of(fields).encode(ORDERS, id), Use.SEND);
        return id;
    }

    QueueStatus orders() {
        return client.admin().describe(ORDERS);
    }

    void awaitOrders(long messages, long poisoned) {
        eventually(() -> assertThat(orders())
                .extracting(QueueStatus::messages, QueueStatus::poisoned)
                .containsExactly(messages, poisoned));
    }

    void awaitCalls(String... expected) {
        eventually(() -> assertThat(calls).containsExactly(expected));
    }

    List<WholeMessage> contents(QueueName queue) {
        List<WholeMessage> messages = new ArrayList<>();
        Browser browser = session.browse(queue, "");
        for (WholeMessage message = browser.next(); message != null; message = browser.next()) {
            messages.add(message);
        }
        return messages;
    }
}
