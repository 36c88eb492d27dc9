package dev.lanner.web.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Use;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.operations.Draft;
import jakarta.jms.JMSContext;
import jakarta.jms.Topic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
    private static final MBeanServer JMX = ManagementFactory.getPlatformMBeanServer();
    private static final Path ROOT = Path.of("../..");
    private static final QueueName ORDERS = QueueName.parse("orders");
    private static final Map<String, Object> TRIGGER =
            Map.of("name", "a \"b\"\n", "enabled", true, "state", "inert", "fired", 7L, "failed", 2L);

    private final String name = "m" + UUID.randomUUID();
    private final Connector connector = new Connector(LannerUrl.parse("lanner:memory:" + name));
    private final Client client = named(connector, name);
    private final ClientSession session = client.openSession(AcknowledgeMode.TRANSACTED);
    private final Metrics metrics = new Metrics(connector, () -> List.of(TRIGGER));

    private record Branch(int getFormatId, byte[] getGlobalTransactionId, byte[] getBranchQualifier) implements Xid {}

    @AfterEach
    void close() {
        metrics.close();
        client.close();
        connector.close();
    }

    @Test
    void queueFiguresFollowItsMessages() throws IOException {
        client.admin()
                .create(
                        ORDERS,
                        QueueSettings.DEFAULT,
                        QueueProperties.DEFAULT.withJournal(true).withQuotaBytes(9000));
        for (int count = 0; count < 5; count++) {
            send(ORDERS);
        }
        client.start();
        var consumer = session.subscribe(ORDERS, "");
        Objects.requireNonNull(consumer.receive()).finish();
        session.commit();
        var bad = Objects.requireNonNull(consumer.receive());
        session.poison(bad.message().queued().ref());
        bad.finish();
        session.commit();
        client.admin().pause(ORDERS);

        Map<String, Double> series = scrape();

        double bytes = bad.message().bytes().length;
        assertThat(series)
                .containsEntry("lanner_queue_messages{queue=\"orders\"}", 3.0)
                .containsEntry("lanner_queue_bytes{queue=\"orders\"}", 3 * bytes)
                .containsEntry("lanner_queue_quota_bytes{queue=\"orders\"}", 9000.0)
                .containsEntry("lanner_queue_poisoned_messages{queue=\"orders\"}", 1.0)
                .containsEntry("lanner_queue_journal_messages{queue=\"orders\"}", 1.0)
                .containsEntry("lanner_queue_journal_bytes{queue=\"orders\"}", bytes)
                .containsEntry("lanner_queue_arrivals_total{queue=\"orders\"}", 5.0)
                .containsEntry("lanner_queue_consumers{queue=\"orders\"}", 1.0)
                .containsEntry("lanner_queue_paused{queue=\"orders\"}", 1.0)
                .containsEntry("lanner_messages", 5.0)
                .containsEntry("lanner_stored_bytes", 5 * bytes)
                .containsEntry("lanner_queue_oldest_age_seconds{queue=\"system$;deadletter\"}", 0.0)
                .doesNotContainKey("lanner_queue_quota_bytes{queue=\"system$;deadletter\"}");
        await().until(() -> scrape().getOrDefault("lanner_queue_oldest_age_seconds{queue=\"orders\"}", 0.0) > 0);
    }

    @Test
    void countsDeadLettersAndBranchesInDoubt() throws Exception {
        client.admin().create(ORDERS, QueueSettings.DEFAULT);
        send(ORDERS);
        client.start();
        var received = Objects.requireNonNull(session.subscribe(ORDERS, "").receive());
        session.rejectAtCommit(received.message().queued().ref());
        session.commit();
        ClientSession xa = client.openSession(AcknowledgeMode.AUTOMATIC);
        var branch = new Branch(1, new byte[] {1}, new byte[] {2});
        xa.xaResource().start(branch, XAResource.TMNOFLAGS);
        xa.sender().send(ORDERS, Draft.of(Map.of()).encode(ORDERS, client.nextMessageId()), Use.SEND);
        xa.xaResource().end(branch, XAResource.TMSUCCESS);
        xa.xaResource().prepare(branch);

        assertThat(scrape()).containsEntry("lanner_dead_letters", 1.0).containsEntry("lanner_branches_in_doubt", 1.0);
        await().until(() -> scrape().getOrDefault("lanner_branches_oldest_age_seconds", 0.0) > 0);
    }

    @Test
    void showsWhatWaitsForAPeerAndHowTriggersFare() throws IOException {
        sendToAPeerThatIsAway();

        assertThat(scrape())
                .containsEntry("lanner_outgoing_messages{destination=\"hq\\\\private$\\\\orders\"}", 1.0)
                .containsEntry("lanner_peer_messages{peer=\"hq\"}", 1.0)
                .containsEntry("lanner_peer_connected{peer=\"hq\"}", 0.0)
                .containsEntry("lanner_trigger_running{trigger=\"a \\\"b\\\"\\n\"}", 0.0)
                .containsEntry("lanner_trigger_failed_total{trigger=\"a \\\"b\\\"\\n\"}", 2.0);
    }

    @Test
    void deletedQueueLeavesNoSeriesAndNoBean() throws Exception {
        client.admin().create(ORDERS, QueueSettings.DEFAULT);
        send(ORDERS);
        assertThat(scrape().keySet()).anyMatch(series -> series.contains("orders"));
        await().until(() -> JMX.isRegistered(bean("orders")));
        assertThat(JMX.getAttribute(bean("orders"), "Messages")).isEqualTo(1.0);

        client.admin().delete(ORDERS);

        assertThat(scrape().keySet()).noneMatch(series -> series.contains("orders"));
        await().until(() -> !JMX.isRegistered(bean("orders")));
    }

    @Test
    void onlyLastingQueuesAndSubscriptionsHaveSeries() throws IOException {
        client.admin().create(QueueName.topic("news"), QueueSettings.DEFAULT);
        try (var factory = new LannerConnectionFactory("lanner:memory:" + name);
                JMSContext context = factory.createContext()) {
            Topic news = context.createTopic("news");
            context.createSharedDurableConsumer(news, "archive");
            Set<String> before = seriesOfLanner();
            context.createConsumer(news);
            context.createTemporaryQueue();
            context.createConsumer(context.createTemporaryTopic());

            assertThat(seriesOfLanner())
                    .isEqualTo(before)
                    .contains("lanner_queue_messages{queue=\"subscription:archive\"}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a*b?", "x=y:z", "{a} 1 # b", "größe 注文 😀", ".\\public"})
    void oddNameStaysText(String queue) throws Exception {
        client.admin().create(QueueName.parse(queue), QueueSettings.DEFAULT);

        assertThat(scrape()).containsEntry("lanner_queue_messages{queue=\"" + queue.replace("\\", "\\\\") + "\"}", 0.0);
        await().until(() -> JMX.isRegistered(bean(queue)));
    }

    @Test
    void twoQueueManagersOfOneNameKeepApartAndLeaveNothingBehind() throws Exception {
        client.admin().create(ORDERS, QueueSettings.DEFAULT);
        send(ORDERS);
        scrape();
        await().until(() -> JMX.isRegistered(bean("orders")));
        var twins = new ObjectName("dev.lanner:manager=\"" + name + "#2\",type=QueueManager");
        try (var other = new Connector(LannerUrl.parse("lanner:memory:twin-" + name));
                Client unused = named(other, name);
                var second = new Metrics(other, List::of)) {
            await().until(() -> JMX.isRegistered(twins));
            assertThat(JMX.getAttribute(twins, "Messages")).isEqualTo(0.0);
        }
        assertThat(JMX.getAttribute(bean("orders"), "Messages")).isEqualTo(1.0);

        metrics.close();

        assertThat(JMX.queryNames(new ObjectName("dev.lanner:manager=\"" + name + "*\",*"), null))
                .isEmpty();
    }

    @Test
    void samplesAndManualNameOnlyServedMetricsAndTheManualNamesThemAll() throws IOException {
        client.admin().create(ORDERS, QueueSettings.DEFAULT, QueueProperties.DEFAULT.withQuotaBytes(1));
        sendToAPeerThatIsAway();
        Set<String> served = new HashSet<>(metricsIn(String.join(" ", scrape().keySet())));
        // Only a cluster has these. The server's tests scrape one.
        Figures.MEMBER.figures().forEach(figure -> served.add(Figures.MEMBER.prefix() + figure.name()));

        for (String file :
                List.of("samples/monitoring/alerts.yml", "samples/monitoring/dashboard.json", "docs/metrics.md")) {
            assertThat(metricsIn(Files.readString(ROOT.resolve(file))))
                    .as(file)
                    .isNotEmpty()
                    .isSubsetOf(served);
        }
        assertThat(served)
                .filteredOn(metric -> metric.startsWith("lanner_"))
                .isSubsetOf(metricsIn(Files.readString(ROOT.resolve("docs/metrics.md"))));
    }

    private static Set<String> metricsIn(String text) {
        return Pattern.compile("\\b(lanner|jvm|process)_\\w+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private static Client named(Connector connector, String name) {
        Client client = connector.connect();
        client.peers().setName(name);
        return client;
    }

    private void sendToAPeerThatIsAway() {
        client.peers().set(PeerSettings.at("hq", ""), Login.NONE);
        send(QueueName.parse("orders@hq"));
    }

    private void send(QueueName queue) {
        session.sender().send(queue, Draft.of(Map.of("body", "text")).encode(queue, client.nextMessageId()), Use.SEND);
        session.commit();
    }

    private ObjectName bean(String queue) throws JMException {
        return new ObjectName("dev.lanner:manager=\"%s\",type=Queue,name=%s".formatted(name, ObjectName.quote(queue)));
    }

    private Set<String> seriesOfLanner() throws IOException {
        return scrape().keySet().stream()
                .filter(series -> series.startsWith("lanner_"))
                .collect(Collectors.toSet());
    }

    private Map<String, Double> scrape() throws IOException {
        var out = new ByteArrayOutputStream();
        try (var in = new GZIPInputStream(new ByteArrayInputStream(metrics.scrape()))) {
            in.transferTo(out);
        }
        Map<String, Double> series = new HashMap<>();
        out.toString(UTF_8).lines().filter(line -> !line.startsWith("#")).forEach(line -> {
            int space = line.lastIndexOf(' ');
            series.put(
                    line.substring(0, space),
                    Double.valueOf(line.substring(space + 1).replace("Inf", "Infinity")));
        });
        return series;
    }
}
