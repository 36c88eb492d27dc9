package dev.lanner.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.servers.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterIT extends InBrowser {
    private final Map<String, Server> members = new TreeMap<>();

    @AfterEach
    void stopMembers() {
        members.values().forEach(Server::close);
    }

    @Test
    void theLeaderShowsItsMembersAndAFollowerSaysWhoLeads(@TempDir Path folder) throws IOException {
        expectedInConsole.addAll(List.of("status of 503", "net::ERR_"));
        startMembers(folder);
        String leader = await().atMost(Duration.ofSeconds(90))
                .ignoreException(LannerException.class)
                .until(this::leader, name -> !name.isEmpty());
        String follower = leader.equals("c") ? "b" : "c";

        browser.open(members.get(follower).link());
        browser.sees("body", "'%s' leads".formatted(leader));

        browser.open(members.get(leader).link());
        browser.sees("main", "Cluster", "Batches behind", "Nothing is stuck");
        seesStates(leader, "leader", follower, "follower");

        members.get(follower).close();
        seesStates(leader, "leader", follower, "unreachable");
        browser.sees("main", "Member " + follower, "It cannot be reached at");
    }

    private void seesStates(String one, String itsState, String other, String otherState) {
        Browser.eventually(() -> assertThat(browser.texts("main tbody tr"))
                .anyMatch(row -> row.matches("(?si)%s\\s+%s\\s.*".formatted(one, itsState)))
                .anyMatch(row -> row.matches("(?si)%s\\s+%s\\s.*".formatted(other, otherState))));
    }

    private void startMembers(Path folder) throws IOException {
        String list =
                "a=localhost:%d,b=localhost:%d,c=localhost:%d".formatted(Ports.free(), Ports.free(), Ports.free());
        for (String name : List.of("a", "b", "c")) {
            members.put(
                    name,
                    new Server(
                            Files.createDirectory(folder.resolve(name)),
                            Map.of(),
                            "--node=" + name,
                            "--cluster=" + list,
                            "--cluster-key=" + folder.resolve("cluster.pem")));
        }
    }

    private String leader() throws IOException {
        List<String> places = new ArrayList<>();
        for (Server member : members.values()) {
            places.add(LannerUrl.parse(member.url()).place());
        }
        try (var connector = new Connector(LannerUrl.parse("lanner://" + String.join(",", places)));
                Client client = connector.connect()) {
            return client.admin().machine().cluster().members().stream()
                    .filter(member -> member.state() == ClusterStatus.State.LEADER)
                    .map(ClusterStatus.Member::name)
                    .findFirst()
                    .orElse("");
        }
    }
}
