package dev.lanner.cluster;

import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.EmbeddedManagers;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The members of one cluster in this JVM, on real folders and sockets. Each has a port for members and one for clients. */
final class Members implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(90);

    final Map<String, CompletableFuture<LannerException>> refusals = new ConcurrentHashMap<>();

    private final Path folder;
    private final Map<String, Integer> ports = new HashMap<>();
    private final Map<String, EmbeddedManagers.Share> running = new HashMap<>();

    Members(Path folder) {
        this.folder = folder;
    }

    String list(String names) {
        return Stream.of(names.split(""))
                .map(name -> name + "=127.0.0.1:" + port(name))
                .collect(Collectors.joining(","));
    }

    String url() {
        return Stream.of("a", "b", "c", "d")
                .map(name -> "127.0.0.1:" + port(name + " clients"))
                .collect(Collectors.joining(",", "lanner://", "?timeout=60s"));
    }

    Path data(String name) {
        return folder.resolve(name);
    }

    /** Starts these as members of a, b and c. */
    Members start(String names) {
        Stream.of(names.split("")).forEach(name -> start(name, list("abc"), data(name)));
        return this;
    }

    void start(String name, String list, Path data) {
        var refusal = new CompletableFuture<LannerException>();
        refusals.put(name, refusal);
        var options = new MemberOptions(name, MemberList.parse(list), folder.resolve("cluster.pem"), 1024 * 1024);
        EmbeddedManagers.Share member =
                ClusterMember.open(options, data, QueueManager.Capacity.DEFAULT, new ClusterMember.Listener() {
                    @Override
                    public void leading() {}

                    @Override
                    public void refused(LannerException cause) {
                        refusal.complete(cause);
                    }
                });
        running.put(name, member);
        member.listen(Endpoint.on("127.0.0.1", port(name + " clients")));
    }

    void stop(String name) {
        running.remove(name).close();
    }

    void wipe(String name) throws IOException {
        stop(name);
        try (Stream<Path> files = Files.walk(data(name))) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    Client connect() {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .ignoreException(LannerException.class)
                .until(() -> new Connector(LannerUrl.parse(url())).connect(), client -> true);
    }

    LannerConnectionFactory factory() {
        connect().close();
        return new LannerConnectionFactory(url() + "&createQueues=true");
    }

    /** Waits until exactly these are members and none lags. Returns their names, the leader's first. */
    List<String> awaitInStep(String names) {
        try (Client client = connect()) {
            return await()
                    .atMost(PATIENCE)
                    .pollDelay(Duration.ZERO)
                    .until(
                            () -> client.admin().machine().cluster().members(),
                            members -> inStep(members).equals(names))
                    .stream()
                    .sorted(Comparator.comparing(ClusterStatus.Member::state))
                    .map(ClusterStatus.Member::name)
                    .toList();
        }
    }

    void change(ClusterChange.Kind kind, String member) {
        try (Client client = connect()) {
            client.admin().changeCluster(new ClusterChange(kind, member));
        }
    }

    void makeLeader(String name, String of) {
        await().atMost(PATIENCE).pollDelay(Duration.ZERO).until(() -> {
            boolean leads = awaitInStep(of).get(0).equals(name);
            if (!leads) {
                change(ClusterChange.Kind.TRANSFER, name);
            }
            return leads;
        });
    }

    @Override
    public void close() {
        running.values().parallelStream().forEach(EmbeddedManagers.Share::close);
    }

    private static String inStep(List<ClusterStatus.Member> members) {
        return members.stream()
                .map(member -> member.state().takesPart() && member.lag() <= 1 ? member.name() : "?")
                .collect(Collectors.joining());
    }

    /** Below the range from which the system gives ports to outgoing links, so that none is taken while a member is down. */
    private synchronized int port(String use) {
        while (!ports.containsKey(use)) {
            int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
            try (var probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (!ports.containsValue(probe.getLocalPort())) {
                    ports.put(use, port);
                }
            } catch (IOException inUse) {
                // Another is tried.
            }
        }
        return ports.get(use);
    }
}
