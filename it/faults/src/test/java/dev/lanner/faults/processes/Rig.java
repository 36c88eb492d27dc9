package dev.lanner.faults.processes;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.faults.ServerProcess;
import dev.lanner.faults.processes.WorkloadProcess.Pace;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Two servers that forward to each other, the workload, and its ledger. */
final class Rig implements AutoCloseable {
    /** For JVMs that do not live long. */
    static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData";

    final Ledger ledger = new Ledger();

    /** Null if the shop is a cluster. */
    ServerProcess shop;

    ServerProcess hq;
    WorkloadProcess client;
    private String shopUrl;

    /** @param jvmOptions for each of hq, shop and client */
    Rig(Path folder, Pace pace, UnaryOperator<String> jvmOptions) throws IOException {
        this(folder, pace, jvmOptions, null);
    }

    /** @param cluster the shop, which the caller closes, or null for a single server */
    Rig(Path folder, Pace pace, UnaryOperator<String> jvmOptions, Cluster cluster) throws IOException {
        try {
            hq = server(folder, "hq", jvmOptions.apply("hq"));
            if (cluster == null) {
                shop = server(folder, "shop", jvmOptions.apply("shop"));
                shopUrl = shop.url();
                setUp("");
            } else {
                cluster.awaitInStep();
                shopUrl = cluster.url();
                setUp(cluster.address());
            }
            client = new WorkloadProcess(
                    folder.resolve("client"), shopUrl, hq.url(), pace, jvmOptions.apply("client"), ledger);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    static void administer(ServerProcess server, Consumer<Client> work) {
        administer(server.url(), work);
    }

    static void administer(String url, Consumer<Client> work) {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client connection = connector.connect()) {
            work.accept(connection);
        }
    }

    /** Waits until a message has gone through each flow. */
    void awaitProgress() {
        awaitProgress(Flow.values());
    }

    void awaitProgress(Flow... flows) {
        Map<Flow, Integer> before = Stream.of(flows).collect(toMap(flow -> flow, ledger::settled));
        patiently()
                .untilAsserted(() -> assertThat(
                                Stream.of(flows).filter(flow -> ledger.settled(flow) == before.get(flow)))
                        .as("flows that stand still, after %s", ledger.troubles())
                        .isEmpty());
    }

    /** Ends the sending, waits until everything is received and decided, and checks the ledger. */
    void finish() throws IOException {
        client.endSending();
        patiently().until(() -> ledger.count(Event.FINISHED) > 0);
        // Twice, because a message may pass from a queue that is yet to be looked at into one that has been.
        for (int round = 0; round < 2; round++) {
            awaitEmptyQueues();
            int audits = ledger.count(Event.AUDITED);
            patiently().until(() -> ledger.count(Event.AUDITED) > audits + 1);
        }
        System.out.println(ledger);
        ledger.troubles().values().forEach(System.out::println);
        assertThat(ledger.faultsAtTheEnd()).isEmpty();
    }

    void checkSoFar() {
        assertThat(ledger.faultsSoFar()).isEmpty();
    }

    @Override
    public void close() {
        try (ServerProcess first = hq;
                ServerProcess second = shop;
                WorkloadProcess third = client) {
            // Each is closed, if it was started.
        }
    }

    /** A backlog may take any time, as long as it shrinks. */
    private void awaitEmptyQueues() throws IOException {
        while (!unfinished().isEmpty()) {
            int taken = ledger.count(Event.TAKEN);
            patiently().pollInterval(Duration.ofMillis(250)).untilAsserted(() -> {
                if (ledger.count(Event.TAKEN) == taken) {
                    assertThat(unfinished()).isEmpty();
                }
            });
        }
    }

    private ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(20))
                .failFast(this::checkSoFar);
    }

    private List<String> unfinished() throws IOException {
        List<String> left = new ArrayList<>();
        for (String url : List.of(shopUrl, hq.url())) {
            administer(url, connection -> {
                connection.admin().branches().forEach(branch -> left.add(branch.toString()));
                // A killed visitor's queues are kept for five minutes.
                connection.admin().listWhere(name -> !name.isTemporary()).stream()
                        .filter(queue -> queue.messages() + queue.poisoned() > 0)
                        .filter(queue -> !queue.name().contains(Visitor.TOPIC))
                        .forEach(queue -> left.add(queue.toString()));
            });
        }
        if (ledger.inDoubtInDatabase() > 0) {
            left.add(ledger.inDoubtInDatabase() + " in doubt in the database");
        }
        try (Stream<Path> files = Files.walk(client.folder.resolve("log"))) {
            files.filter(file -> file.getParent().endsWith("AtomicAction")).forEach(file -> left.add(file.toString()));
        } catch (UncheckedIOException e) {
            left.add("Narayana's log is still changing: " + e);
        }
        return left;
    }

    /** @param shopAddress where hq dials the shop, or empty if it only waits for its call */
    private void setUp(String shopAddress) {
        var forever = new QueueSettings(0, 5, 10, 100, false);
        administer(hq, connection -> {
            connection.admin().create(QueueName.parse(Flow.OUTBOUND.queue()), forever);
            connection.peers().set(PeerSettings.at("shop", shopAddress), Login.NONE);
        });
        administer(shopUrl, connection -> {
            for (Flow flow : Flow.values()) {
                if (flow != Flow.OUTBOUND && flow != Flow.PUBLISHED) {
                    QueueSettings settings = flow == Flow.POISONED ? new QueueSettings(3, 1, 10, 100, false) : forever;
                    connection.admin().create(QueueName.parse(flow.queue()), settings);
                }
            }
            connection.peers().set(PeerSettings.at("hq", "lanner://localhost:" + hq.port()), Login.NONE);
        });
        try (var factory = new LannerConnectionFactory(shopUrl);
                JMSContext context = factory.createContext()) {
            for (int copy = 0; copy < Receivers.SUBSCRIPTIONS; copy++) {
                Receivers.subscribe(context, copy).close();
            }
        }
    }

    private static ServerProcess server(Path folder, String name, String jvmOptions) throws IOException {
        return new ServerProcess(
                Files.createDirectories(folder.resolve(name)),
                Map.of("JAVA_TOOL_OPTIONS", jvmOptions, "LANNER_HTTP_PORT", "off"),
                "--name",
                name);
    }
}
