package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueSettingsCommandTest extends CommandFixture {
    private static final String CATEGORY = "0a1b2c3d-0000-4000-8000-00000000beef";

    @Test
    void createdQueueShowsItsPropertiesAndAnswersToItsOtherNames() throws IOException {
        ok(("queue create .\\Billing --kind non-transactional --label Bills --base-priority -3 --journal --quota 10MB"
                        + " --journal-quota 1GB --dead-letters always --category " + CATEGORY)
                .split(" "));
        Map<String, Object> shown = json("queue", "show", "Label:Bills");
        assertThat(shown)
                .containsEntry("name", ".\\billing")
                .containsEntry("formatName", "PUBLIC=" + shown.get("id"))
                .containsEntry("kind", "non-transactional")
                .containsEntry("category", CATEGORY)
                .containsEntry("basePriority", -3)
                .containsEntry("journal", true)
                .containsEntry("quotaBytes", 10 << 20)
                .containsEntry("journalQuotaBytes", 1 << 30)
                .containsEntry("deadLetters", "always")
                .containsEntry("keepMillis", null);
        assertThat(ok("queue", "show", (String) shown.get("formatName")))
                .contains("'Bills'", CATEGORY, "10MB", "on; messages 0; quota 1GB");
        assertThat(ok("queue", "list")).containsPattern("billing .* non-transactional +'Bills'");
    }

    @Test
    void setChangesOnlyWhatIsGiven() throws IOException {
        ok("queue set orders --journal --label Orders --quota 1KB --retry-delay 1h".split(" "));
        Map<String, Object> before = json("queue", "show", "orders");
        assertThat(before)
                .containsEntry("journal", true)
                .containsEntry("maxAttempts", 2)
                .containsEntry("maxRetryDelayMillis", 3_600_000);

        ok("queue set orders --no-journal --quota none".split(" "));
        Map<String, Object> after = json("queue", "show", "orders");
        before.put("journal", false);
        before.put("quotaBytes", null);
        before.put("modified", after.get("modified"));
        assertThat(after).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "--kind any, --label a, false, 18",
        "--kind transactional, --label a, true, 0",
        "--kind transactional --no-ordered, --label a, false, 18",
        "--kind transactional, --no-ordered, false, 18",
        "--kind any, --ordered, true, 0",
        "--max-attempts 3, --ordered, true, 3"
    })
    void attemptLimitFollowsTheOrderingUnlessItWasChosen(String create, String set, boolean ordered, int attempts)
            throws IOException {
        ok(("queue create q " + create).split(" "));
        ok(("queue set q " + set).split(" "));
        assertThat(json("queue", "show", "q")).containsEntry("ordered", ordered).containsEntry("maxAttempts", attempts);
    }

    @ParameterizedTest
    @CsvSource({"0, 0B", "1500b, 1500B", "2048kb, 2MB", "1025 MB, 1025MB", "2048TB, 2048TB", "NONE, none"})
    void sizeIsShownExactly(String given, String shown) {
        assertThat(ok("machine", "--quota", given)).endsWith(" " + shown + "\n");
    }

    @ParameterizedTest
    @CsvSource({"queue set orders", "machine"})
    void quotaRefusesSendsUntilItIsLifted(String command) throws IOException {
        ok((command + " --quota 1KB").split(" "));
        ok("send", "orders", "x".repeat(600));
        assertThat(run(out, "send", "orders", "x".repeat(600))).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("1024 allowed bytes");

        ok((command + " --quota none").split(" "));
        ok("send", "orders", "x".repeat(600));
        Map<String, Object> queue = json("queue", "show", "orders");
        assertThat(queue).containsEntry("messages", 2);
        assertThat(json("machine")).containsEntry("bytes", queue.get("bytes")).containsEntry("quotaBytes", null);
    }

    @Test
    void journalIsCountedAndTrimmedToItsRetention() throws IOException {
        ok("queue", "set", "orders", "--journal");
        ok("send", "orders", "a".repeat(600));
        ok("send", "orders", "b".repeat(600));
        ok("receive", "orders", "-n", "2");
        assertThat(json("queue", "show", "orders")).containsEntry("journalMessages", 2);

        ok("queue set orders;journal --keep-for 7d --keep-bytes 1KB".split(" "));
        assertThat(ok("queue", "show", "orders;journal")).contains("604800000 ms", "1KB");
        await().until(() -> ok("peek", "orders;journal", "-n", "2").equals("b".repeat(600) + "\n"));
    }

    @Test
    void subqueuesAreShown() throws IOException {
        ok("queue", "pause", "orders;later");
        assertThat(json("queue", "show", "orders")).containsEntry("subqueues", List.of("later"));
        assertThat(ok("queue", "show", "orders")).containsPattern("Subqueues +later");
    }

    @Test
    void labelCannotAddLinesAndAnIgnoredBasePriorityIsMentioned() {
        long lines = ok("queue", "list").lines().count();
        ok("queue", "set", "orders", "--label", "one\ntwo", "--base-priority", "5");
        assertThat(err.toString(UTF_8)).contains("base priority stays 0");
        assertThat(ok("queue", "list").lines().count()).isEqualTo(lines);
    }
}
