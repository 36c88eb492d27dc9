package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lanner.manager.QueueManager;
import dev.lanner.server.cli.ExitCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture's queue manager is hq. Commands go to the shop unless they say otherwise. */
class PeerCommandsTest extends CommandFixture {
    private final QueueManager shop = QueueManager.inMemory();
    private final String shopUrl = "lanner://localhost:" + shop.listen(0).getPort();
    private final String hqUrl = url;

    @BeforeEach
    void nameBoth() {
        ok("machine", "--name", "hq");
        url = shopUrl;
        assertThat(ok("machine", "--name", "Shop")).startsWith("Machine   shop\n");
    }

    @AfterEach
    void stopShop() {
        shop.close();
    }

    @Test
    void aMessageWaitsWhileOfflineAndIsThenReadByItsRemoteName() throws IOException {
        assertThat(json("machine", "--offline")).containsEntry("online", false);
        ok("peer", "add", "hq", hqUrl);
        ok("send", "orders@hq", "one", "--trace", "--time-to-reach-queue", "1h");

        assertThat(ok("outgoing", "peek", "orders@hq")).isEqualTo("one\n");
        assertThat(ok("outgoing", "list")).containsPattern("orders +hq +offline +1 +\\d+m?s");
        assertThat(only("outgoing", "list", "hq")).containsEntry("name", "outgoing:hq/orders");
        assertThat(failure("peer", "remove", "hq")).contains("lanner outgoing purge");

        ok("machine", "--online");
        eventually(() -> assertThat(ok("peek", "orders@hq")).isEqualTo("one\n"));
        assertThat(json("receive", "orders@hq"))
                .containsEntry(
                        "properties", Map.of("JMS_Lanner_Trace", true, "JMS_Lanner_TimeToReachQueue", 3_600_000));
        assertThat(run(out, "peek", "orders@hq")).isEqualTo(ExitCode.NO_MESSAGE);
        assertThat(json("receive", "system$;trace")).containsEntry("reason", "REPORT");
    }

    @Test
    void aPeersNameStandsForAllItsQueuesAndNoOthers() throws IOException {
        ok("peer", "add", "depot", "--alias", "store");
        ok("peer", "add", "far", "--via", "depot");
        ok("send", "a@depot", "1");
        ok("send", "b@store", "2");
        ok("send", "a@far", "3");

        assertThat(ok("outgoing", "pause", "depot")).isEqualTo("Paused 'outgoing:depot/a', 'outgoing:depot/b'.\n");
        ok("outgoing", "resume", "a@depot");
        assertThat(only("outgoing", "list", "a@depot")).containsEntry("state", "listening");
        assertThat(only("outgoing", "list", "b@depot")).containsEntry("state", "paused");
        assertThat(json("outgoing", "purge", "depot")).containsEntry("removed", 2);
        assertThat(json("peer", "show", "far")).containsEntry("via", "depot").containsEntry("messages", 1);
        assertThat(ok("peer", "list")).contains("calls in", "via depot");
        assertThat(failure("outgoing", "purge", "nobody")).contains("no outgoing queue", "nothing was changed");
        assertThat(failure("receive", "a@far")).contains("no URL here");

        ok("outgoing", "purge", "a@far");
        ok("peer", "remove", "far");
        assertThat(failure("peer", "show", "far")).contains("no peer 'far'");
    }

    @Test
    void aPeerLogsInUnderItsOwnNameAndShowsWhyItCannot(@TempDir Path folder) throws IOException {
        url = hqUrl;
        addUsers();
        url = shopUrl;
        ok("peer", "add", "hq", hqUrl);
        eventually(() -> assertThat(ok("peer", "show", "hq")).containsPattern("Last error .*log"));

        ok("machine", "--name", "ann");
        Path file = Files.writeString(folder.resolve("password"), PASSWORD + "\n", UTF_8);
        ok("peer", "add", "hq", hqUrl, "--password-file", file.toString());
        eventually(() -> assertThat(json("peer", "show", "hq"))
                .containsEntry("state", "connected")
                .containsEntry("user", "ann")
                .containsEntry("lastError", null));
        assertThat(out.toString(UTF_8)).doesNotContain(PASSWORD);

        logIn("ann");
        assertThat(failure("peek", "orders@hq")).contains("'ann'");
        assertThat(failure("peer", "add", "hq", hqUrl, "--password", "hunter2")).doesNotContain("hunter2");
        input = PASSWORD.getBytes(UTF_8);
        assertThat(failure("peer", "add", "hq", "--password-stdin")).contains("needs the URL");
    }

    @Test
    void theDirectoryIsSearchedByEachCriterion() throws IOException {
        String category = "00000000-0000-0000-0000-000000000007";
        ok("queue", "create", ".\\stock", "--label", "Stock");
        ok("peer", "add", "hq", hqUrl, "--directory");
        url = hqUrl;
        ok("queue", "create", ".\\sales", "--category", category);
        url = shopUrl;

        eventually(() -> assertThat(ok("directory")).contains("hq\\sales", "shop\\stock"));
        assertThat(only("directory", "--label", "STOCK")).containsEntry("path", "shop\\stock");
        assertThat(only("directory", "--category", category)).containsEntry("path", "hq\\sales");
        String created = (String) only("directory", "--machine", "HQ").get("created");
        assertThat(ok("directory", "--created-after", created)).doesNotContain("sales");
        assertThat(ok("directory", "--created-before", created)).contains("sales");
        assertThat(ok("directory", "--modified-after", "2001-01-01")).contains("sales");
        assertThat(ok("directory", "--modified-before", "2001-01-01")).isEqualTo("No public queue was found.\n");
        assertThat(failure("directory", "--created-after", "today")).contains("not a date");
    }

    @Test
    void aStoppedCopyIsGivenANewIdAndName(@TempDir Path folder) throws IOException {
        QueueManager.open(folder).close();
        url = null;
        Object id = json("machine", "--data", folder.toString()).get("id");

        assertThat(failure("machine", "--data", folder.toString(), "--renew", "--name", "no good"))
                .contains("cannot name", "--online");
        assertThat(json("machine", "--data", folder.toString(), "--renew", "--name", "shop2", "--online"))
                .containsEntry("name", "shop2")
                .containsEntry("online", true)
                .doesNotContainEntry("id", id);
        assertThat(err.toString(UTF_8)).contains("flagged as redelivered");

        ok("peer", "add", "hq", hqUrl, "--data", folder.toString());
        assertThat(only("peer", "list", "--data", folder.toString())).containsEntry("state", "offline");
    }

    private Map<String, Object> only(String... args) throws IOException {
        String[] withJson = Arrays.copyOf(args, args.length + 1);
        withJson[args.length] = "--json";
        var all = JSON.std.listFrom(ok(withJson));
        assertThat(all).hasSize(1);
        return JSON.std.mapFrom(JSON.std.asString(all.get(0)));
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread().pollInterval(Duration.ofMillis(10)).untilAsserted(assertion);
    }
}
