package dev.lanner.samples.cluster;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ClusterStatus;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Three processes of {@code lanner server} on loopback. Their folders and their key are deleted at the end. */
final class Members implements AutoCloseable {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final int START_SECONDS_MAX = 90;

    private final Path folder = Files.createTempDirectory("lanner-cluster");
    private final Map<String, Process> processes = new ConcurrentHashMap<>();

    /** Three for clients, and then three for the members themselves. */
    private final List<Integer> ports = freePorts(2 * NAMES.size());

    Members() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::killAll));
        String list =
                "a=localhost:%d,b=localhost:%d,c=localhost:%d".formatted(ports.get(3), ports.get(4), ports.get(5));
        for (String name : NAMES) {
            var server = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    "dev.lanner.server.Main",
                    "server",
                    "--node=" + name,
                    "--cluster=" + list,
                    "--cluster-key=" + folder.resolve("cluster.pem"),
                    "--data=" + folder.resolve(name),
                    "--port=" + ports.get(NAMES.indexOf(name)),
                    "--http-port=off");
            server.environment().keySet().removeIf(variable -> variable.startsWith("LANNER_"));
            server.redirectErrorStream(true).redirectOutput(log(name).toFile());
            processes.put(name, server.start());
        }
    }

    String url() {
        return "lanner://localhost:%d,localhost:%d,localhost:%d".formatted(ports.get(0), ports.get(1), ports.get(2));
    }

    /** Waits until they have formed their cluster, and returns its leader. */
    String awaitAll() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plusSeconds(START_SECONDS_MAX);
        while (!allTakePart()) {
            for (String name : NAMES) {
                if (!process(name).isAlive() || Instant.now().isAfter(deadline)) {
                    throw new IOException(
                            "The cluster did not form. " + name + " said:\n" + Files.readString(log(name)));
                }
            }
            Thread.sleep(200);
        }
        return leader();
    }

    String leader() {
        return status().stream()
                .filter(member -> member.state() == ClusterStatus.State.LEADER)
                .findFirst()
                .orElseThrow()
                .name();
    }

    /** As {@code kill -9} does. Returns its name. */
    String killLeader() {
        String name = leader();
        process(name).destroyForcibly();
        return name;
    }

    @Override
    public void close() throws IOException {
        killAll();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private boolean allTakePart() {
        try {
            return status().stream().allMatch(member -> member.state().takesPart());
        } catch (LannerException noLeaderYet) {
            return false;
        }
    }

    /** What {@code lanner cluster status} shows. */
    private List<ClusterStatus.Member> status() {
        try (var connector = new Connector(LannerUrl.parse(url()));
                Client client = connector.connect()) {
            return client.admin().machine().cluster().members();
        }
    }

    private void killAll() {
        processes.values().forEach(process -> process.destroyForcibly().onExit().join());
    }

    private Process process(String name) {
        return Objects.requireNonNull(processes.get(name));
    }

    private Path log(String name) {
        return folder.resolve(name + ".log");
    }

    private static List<Integer> freePorts(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        while (sockets.size() < count) {
            sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        }
        for (ServerSocket socket : sockets) {
            socket.close();
        }
        return sockets.stream().map(ServerSocket::getLocalPort).toList();
    }
}
