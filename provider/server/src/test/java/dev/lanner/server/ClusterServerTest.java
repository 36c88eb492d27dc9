package dev.lanner.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.server.settings.ServerSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Three servers in this JVM, as the commands, HTTP and triggers see them. */
@DisabledOnOs(OS.WINDOWS)
class ClusterServerTest extends CommandFixture {
    private static final String SETTINGS = """
            [server]
            port = 0
            cluster-key = 'cluster.pem'
            [[queue]]
            name = 'parcels'
            [[trigger]]
            name = 'packer'
            queue = 'parcels'
            processing = 'retrieval'
            [[trigger.rule]]
            program = 'sh'
            arguments = ['-c', 'echo packed >> packed']
            """;

    /** Well below the 30 s for which a call would wait for its queue manager. */
    private static final Duration PROMPTLY = Duration.ofSeconds(20);

    private final HttpClient http = HttpClient.newHttpClient();
    private final List<Server> servers = new ArrayList<>();
    private final Map<String, Server.Addresses> members = new TreeMap<>();

    @TempDir
    private Path folder;

    @AfterEach
    void stopMembers() {
        servers.parallelStream().forEach(Server::close);
    }

    @Test
    void httpAndTriggersFollowTheLeadThereAndBack() throws Exception {
        startMembers();
        eventually(() -> assertThat(ok("cluster", "status"))
                .containsPattern("b +\\S+ +follower")
                .containsPattern("c +\\S+ +follower"));

        int parcels = 0;
        for (String leader : List.of("a", "b", "a")) {
            assertThat(ok("cluster", "transfer", leader)).isEqualTo("'%s' leads the cluster.\n".formatted(leader));
            ok("send", "parcels", "tea");
            assertServes(leader, ++parcels);
            assertRefuses(leader.equals("a") ? "b" : "a", leader);
        }
    }

    @Test
    void singleServerSaysThatItIsNoCluster() {
        assertThat(failure("cluster", "status")).contains("single server", "--node");
        assertThat(failure("cluster", "remove", "a")).contains("single server", "--node");
    }

    private void assertServes(String leader, int parcels) {
        eventually(() -> {
            assertThat(get(leader, "/health/ready", "http.token").statusCode()).isEqualTo(200);
            assertThat(get(leader, "/api/machine", "http.token").body()).contains("\"state\":\"leader\"");
            assertThat(get(leader, "/metrics", "metrics.token").body())
                    .contains("lanner_cluster_member_leader{member=\"%s\"} 1".formatted(leader))
                    .contains("lanner_queue_messages{queue=\"parcels\"} 0");
            assertThat(Files.readAllLines(folder.resolve("packed"))).hasSize(parcels);
        });
    }

    private void assertRefuses(String follower, String leader) throws Exception {
        Map<String, String> tokens =
                Map.of("/health/ready", "http.token", "/api/machine", "http.token", "/metrics", "metrics.token");
        for (Map.Entry<String, String> each : tokens.entrySet()) {
            HttpResponse<String> answer = get(follower, each.getKey(), each.getValue());
            assertThat(answer.statusCode()).as(each.getKey()).isEqualTo(503);
            assertThat(answer.body()).contains("'%s' leads".formatted(leader));
        }
    }

    private void startMembers() throws IOException {
        Path file = Files.writeString(folder.resolve("lanner.toml"), SETTINGS);
        String list;
        try (var a = freePort();
                var b = freePort();
                var c = freePort()) {
            list = "a=localhost:%d,b=localhost:%d,c=localhost:%d"
                    .formatted(a.getLocalPort(), b.getLocalPort(), c.getLocalPort());
        }
        for (String name : List.of("a", "b", "c")) {
            String data = folder.resolve(name).toString();
            var options = Map.of("--config", file.toString(), "--data", data, "--node", name, "--cluster", list);
            var server = new Server(new ServerSettings(options, Map.of()), Map.of());
            servers.add(server);
            members.put(name, server.start(note -> {}));
        }
        url = members.values().stream()
                .map(member -> URI.create(member.url()).getAuthority())
                .collect(Collectors.joining(",", "lanner://", ""));
    }

    private HttpResponse<String> get(String member, String path, String tokenFile) throws Exception {
        String token = Files.readString(folder.resolve(member).resolve(tokenFile));
        var request = HttpRequest.newBuilder(
                        URI.create(Objects.requireNonNull(members.get(member)).http() + path))
                .header("Authorization", "Bearer " + token.strip())
                .timeout(PROMPTLY);
        return http.send(request.build(), BodyHandlers.ofString());
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofMinutes(1))
                .ignoreException(NoSuchFileException.class)
                .untilAsserted(check);
    }
}
