package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.QueueManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecurityCommandsTest extends CommandFixture {

    @TempDir
    private Path folder;

    @Test
    void theFirstUserIsAnAdministratorAndTurnsLoginsOn() throws IOException {
        assertThat(ok("user", "list")).contains("logins are off");
        input = ("\uFEFF" + PASSWORD + "\r\n").getBytes(UTF_8);
        assertThat(ok("user", "add", "Root", "--password-stdin")).isEqualTo("Added administrator 'root'.\n");
        assertThat(errors()).contains("Logins are now on");

        assertThat(failure("queue", "list")).contains("Set LANNER_USER, and LANNER_PASSWORD");
        environment.put("LANNER_USER", "root");
        environment.put(
                "LANNER_PASSWORD_FILE",
                Files.writeString(folder.resolve("p"), PASSWORD + "\n").toString());
        assertThat(json("user", "add", "till", "--certificate-only")).containsEntry("administrator", false);
        assertThat(ok("user", "list")).isEqualTo("""
                USER  LOGIN        GROUPS
                root  password     administrators
                till  certificate
                """);
        assertThat(ok("user", "remove", "till")).isEqualTo("Removed user 'till'.\n");
        assertThat(ok("user", "list", "--json"))
                .isEqualTo(
                        "[{\"administrator\":true,\"groups\":[\"administrators\"],\"hasPassword\":true,\"name\":\"root\"}]\n");
    }

    @Test
    void aPasswordIsNeverTakenAsAnArgumentOrRepeated() {
        addUsers();
        for (String command : List.of(
                "user add bob hunter22",
                "user add bob --password hunter22",
                "user add bob --password-stdin=hunter22",
                "user password ann -phunter22",
                "queue list --password=hunter22",
                "send orders --password hunter22 x")) {
            assertThat(failure(command.split(" ")))
                    .contains("never an argument")
                    .doesNotContain("hunter22");
        }
        input = "hunter2".getBytes(UTF_8);
        assertThat(failure("user", "add", "bob", "--password-stdin"))
                .contains("8 to 1024")
                .doesNotContain("hunter2");
        assertThat(failure("user", "add", "bob")).contains("Pipe it to --password-stdin");
        environment.put("LANNER_PASSWORD", "hunter22");
        assertThat(failure("queue", "list")).contains("Check LANNER_USER").doesNotContain("hunter22");
    }

    @Test
    void aTerminalAsksTwice() {
        addUsers();
        logIn("ann");
        interactive = true;
        typed.addAll(List.of("one password", "another one", "one password", "one password"));
        assertThat(failure("user", "password", "ann")).contains("differ");
        assertThat(ok("user", "password", "ann")).isEqualTo("Set the password of 'ann'.\n");
        environment.put("LANNER_PASSWORD", "one password");
        ok("queue", "list");
    }

    @Test
    void theFoldersOwnerReplacesALostPasswordOnlyWhileTheServerIsStopped() {
        url = null;
        String data = folder.toString();
        assertThat(failure("user", "list", "--data", data)).contains("There is no store in " + data);
        assertThat(folder).isEmptyDirectory();
        try (QueueManager server = QueueManager.open(folder)) {
            url = "lanner://localhost:" + server.listen(0).getPort();
            addUsers();
            assertThat(failure("user", "list", "--data", data)).contains("either --data or --url");
            url = null;
            assertThat(failure("user", "list", "--data", data)).contains("is in use", "leave out --data");
        }

        environment.put("LANNER_PASSWORD", "the lost one");
        input = "a new password\n".getBytes(UTF_8);
        ok("user", "password", "root", "--password-stdin", "--data", data);
        url = "lanner:embedded:" + data;
        environment.put("LANNER_PASSWORD", "a new password");
        assertThat(ok("user", "list")).contains("root");
    }

    @Test
    void aServerDoesNotStartOpenWhenItsFirstAdministratorIsIncomplete() {
        url = null;
        environment.put("LANNER_ADMIN_USER", "root");
        assertThat(failure("server", "--port", "0", "--data", folder.toString()))
                .contains("LANNER_ADMIN_PASSWORD_FILE", "not started");
        environment.put("LANNER_ADMIN_PASSWORD", "short");
        assertThat(failure("server", "--port", "0", "--data", folder.toString()))
                .contains("8 to 1024");
    }

    @Test
    void rightsAreGrantedDeniedRevokedAndListed() throws IOException {
        addUsers();
        ok("group", "add", "Shops");
        ok("group", "add-member", "shops", "ann");
        assertThat(ok("group", "list")).containsPattern("everyone +ann, root\nshops +ann\n");
        assertThat(ok("grant", "shops", "Send, PEEK", "ord*")).isEqualTo("Granted send,peek on 'ord*' for 'shops'.\n");
        assertThat(json("grant", "ann", "ALL", "system$").get("rights"))
                .isEqualTo(List.of("peek", "receive", "journal", "properties", "permissions", "create", "recover"));
        ok("deny", "ann", "peek", "orders");
        assertThat(ok("rights", "orders")).isEqualTo("""
                TARGET  WHO    ALLOWED    DENIED
                orders  ann               peek
                ord*    shops  send,peek
                """);
        ok("revoke", "ann", "all", "system$");
        ok("revoke", "ann", "all", "orders");
        assertThat(ok("rights", "--json"))
                .isEqualTo(
                        "[{\"account\":\"shops\",\"allowed\":[\"send\",\"peek\"],\"denied\":[],\"target\":\"ord*\"}]\n");

        ok("group", "remove-member", "shops", "ann");
        assertThat(ok("group", "list", "--json")).contains("{\"members\":[],\"name\":\"shops\"}");
        ok("group", "remove", "shops");
        assertThat(ok("rights")).isEqualTo("Nothing is granted or denied.\n");
    }

    @Test
    void aChangeThatSomethingOverridesSaysSo() {
        addUsers();
        ok("group", "add", "shops");
        ok("group", "add-member", "shops", "ann");
        ok("grant", "shops", "receive", "ord*");
        ok("revoke", "ann", "send", "orders");
        assertThat(errors()).isEmpty();
        ok("revoke", "ann", "peek", "orders");
        assertThat(errors()).contains("'ann' is still allowed receive, by the entry for 'shops' on 'ord*'");
        ok("deny", "everyone", "peek", "orders");
        ok("grant", "ann", "receive", "orders");
        assertThat(errors()).contains("'ann' is still denied peek, by the entry for 'everyone'");
        ok("deny", "root", "send", "orders");
        assertThat(errors()).contains("administrators may do everything");
        ok("queue", "owner", "orders", "ann");
        ok("revoke", "ann", "send", "orders");
        assertThat(errors()).contains("'ann' owns 'orders'");
    }

    @Test
    void revokingWhatWasNeverGrantedSaysThatNothingChanged() {
        addUsers();
        ok("grant", "ann", "send", "orders.*");
        assertThat(ok("revoke", "ann", "send", "order.*"))
                .startsWith("Nothing was changed: there is no grant or denial of send on 'order.*' for 'ann'.");
        assertThat(ok("revoke", "ann", "peek", "orders.*")).startsWith("Nothing was changed");
        assertThat(ok("revoke", "ann", "send", "orders.*")).startsWith("Revoked send on 'orders.*' for 'ann'.");
    }

    @Test
    void aMisspeltOrMisplacedRightChangesNothing() {
        addUsers();
        assertThat(failure("grant", "ann", "send,recieve", "orders"))
                .contains("no right 'recieve'. Did you mean 'receive'?");
        assertThat(failure("grant", "ann", "send,create", "orders")).contains("'create' means nothing on 'orders'");
        assertThat(failure("grant", "ann", "", "orders")).contains("no right ''");
        assertThat(failure("grant", "anne", "send", "orders")).contains("no user or group 'anne'");
        assertThat(ok("rights", "--json")).isEqualTo("[]\n");
    }

    @Test
    void aCommandDoesItsJobWithoutTheRightToItsExtras() throws IOException {
        addUsers();
        ok("grant", "ann", "permissions", "orders");
        logIn("ann");
        assertThat(json("machine")).containsOnlyKeys("name", "id", "online");
        ok("revoke", "everyone", "send", "orders");
        assertThat(ok("revoke", "ann", "all", "orders")).startsWith("Revoked");
        assertThat(failure("rights", "orders")).contains("the right 'permissions'");
    }

    @Test
    void aPermittedRevokeLogsNoRefusal() {
        addUsers();
        ok("grant", "ann", "permissions", "orders");
        logIn("ann");
        List<String> lines = new CopyOnWriteArrayList<>();
        AUDIT.setFilter(line -> lines.add(line.getMessage()));
        try {
            ok("revoke", "everyone", "send", "orders");
        } finally {
            AUDIT.setFilter(null);
        }
        assertThat(lines)
                .anyMatch(line -> line.startsWith("rights-changed"))
                .noneMatch(line -> line.startsWith("refused"));
    }

    @Test
    void aQueueShowsItsOwnerAndWhatItRequiresAndAMessageItsSender() throws IOException {
        ok("queue", "set", "orders", "--require-login");
        assertThat(failure("send", "orders", "x")).contains("users who have logged in");
        addUsers();
        ok("queue", "owner", "orders", "ann");
        logIn("ann");
        ok("queue", "set", "orders", "--require-encryption");
        assertThat(ok("queue", "show", "orders")).containsPattern("Owner +ann\nSenders need +a login and encryption\n");
        assertThat(failure("send", "orders", "x")).contains("over TLS");
        ok("queue", "set", "orders", "--no-require-encryption");
        assertThat(json("queue", "show", "orders"))
                .containsEntry("owner", "ann")
                .containsEntry("requireLogin", true)
                .containsEntry("requireEncryption", false);

        ok("send", "orders", "tea");
        assertThat(json("peek", "orders")).containsEntry("sender", "ann").containsEntry("encrypted", false);
        assertThat(ok("receive", "orders")).isEqualTo("tea\n");
        assertThat(errors()).contains("Sent by 'ann', not encrypted.");
    }

    private String errors() {
        return err.toString(UTF_8);
    }
}
