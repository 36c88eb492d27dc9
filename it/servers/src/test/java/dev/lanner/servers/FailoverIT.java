package dev.lanner.servers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.servers.app.Queues;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;

/** A bean takes from a cluster, over TLS and with a login, and replies to the embedded queue manager, in two phases. */
@ExtendWith(ArquillianExtension.class)
@EnabledIf("isWanted")
class FailoverIT {
    private static final String ORDERS = "failover";
    private static final String REPLIES = "failover-replies";
    private static final int HALF = 100;

    private final Map<String, QueueManagerProcess> members = new TreeMap<>();

    /** Payara takes its turn only in the long run. */
    static boolean isWanted() {
        return "wildfly".equals(System.getProperty("lanner.server")) || Boolean.getBoolean("crash-matrix");
    }

    @AfterEach
    void stop() {
        members.values().forEach(QueueManagerProcess::close);
    }

    @Test
    void beanAnswersEachMessageOnceThoughTheLeaderIsKilledAtWork() throws Exception {
        List<String> texts =
                IntStream.range(0, 2 * HALF).mapToObj(String::valueOf).toList();
        Outside embedded = SharedServer.queueManager;
        embedded.create(QueueSettings.DEFAULT, REPLIES);
        try (var cluster = new Outside(startCluster())) {
            patiently().until(() -> !cluster.leader().isEmpty());
            cluster.addUsers();
            cluster.create(new QueueSettings(0, 5, 10, 100, false), ORDERS);
            cluster.send(ORDERS, texts.subList(0, HALF), REPLIES);
            String first = cluster.leader();
            WebArchive war = Wars.echo(
                    "failover",
                    "destination=" + ORDERS,
                    "url=" + cluster.url,
                    "userName=shop",
                    "password=" + Queues.PASSWORD);

            try (var deployed = Wars.deploy(SharedServer.server, war)) {
                patiently().until(() -> embedded.status(REPLIES).messages() > 0);
                members.get(first).kill();
                patiently().until(() -> !cluster.leader().equals(first));
                cluster.send(ORDERS, texts.subList(HALF, 2 * HALF), REPLIES);

                patiently().untilAsserted(() -> {
                    assertThat(cluster.status(ORDERS).messages()).isZero();
                    assertThat(cluster.branches()).isEmpty();
                    assertThat(embedded.status(REPLIES).messages()).isGreaterThanOrEqualTo(texts.size());
                });
            }
            assertThat(embedded.drain(REPLIES)).containsExactlyInAnyOrderElementsOf(texts);
        }
    }

    /** Gives its URL. One pin fits every member. */
    private String startCluster() throws IOException {
        Path folder = Folders.emptied(SharedServer.folder("cluster"));
        List<String> entries = new ArrayList<>();
        for (String name : List.of("a", "b", "c")) {
            members.put(name, new QueueManagerProcess(folder.resolve(name)));
            entries.add(name + "=127.0.0.1:" + Ports.free());
        }
        String key = folder.resolve("cluster.pem").toString();
        for (var member : members.entrySet()) {
            member.getValue()
                    .launch(
                            AppServer.QUICK_START,
                            List.of(
                                    "--node",
                                    member.getKey(),
                                    "--cluster",
                                    String.join(",", entries),
                                    "--cluster-key",
                                    key));
        }
        members.values().forEach(QueueManagerProcess::awaitReady);
        String url = members.get("a").url();
        return members.values().stream()
                .map(member -> LannerUrl.parse(member.url()).place())
                .collect(joining(",", "lanners://", url.substring(url.indexOf('?'))));
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2)).ignoreException(LannerException.class);
    }
}
