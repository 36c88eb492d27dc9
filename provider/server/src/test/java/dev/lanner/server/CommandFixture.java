package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.QueueManager;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A queue manager with the queue {@code orders}, and the command line run against it. */
abstract class CommandFixture {
    static final String PASSWORD = "sécret words ";

    /** In memory, the audit log goes to this logger. The field keeps it, and so its setting, alive. */
    static final Logger AUDIT = Logger.getLogger("dev.lanner.audit");

    static {
        AUDIT.setUseParentHandlers(false);
    }

    final QueueManager manager = QueueManager.inMemory();
    String url = "lanner://localhost:" + manager.listen(0).getPort();
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    byte[] input = {};
    boolean interactive;
    final Map<String, String> environment = new HashMap<>();
    final List<String> typed = new ArrayList<>();

    @BeforeEach
    void createQueue() {
        assertThat(ok("queue", "create", "orders", "--max-attempts", "2")).isEqualTo("Created queue 'orders'.\n");
    }

    @AfterEach
    void stop() {
        manager.close();
    }

    int run(OutputStream to, String... args) {
        out.reset();
        err.reset();
        var terminal = new Terminal(
                new ByteArrayInputStream(input),
                to,
                new PrintStream(err, true, UTF_8),
                interactive,
                environment,
                prompt -> typed.remove(0));
        return Main.run(
                terminal,
                Stream.concat(Stream.of(args), url == null ? Stream.empty() : Stream.of("--url", url))
                        .toArray(String[]::new));
    }

    String ok(String... args) {
        assertThat(run(out, args)).as(() -> err.toString(UTF_8)).isZero();
        return out.toString(UTF_8);
    }

    Map<String, Object> json(String... args) throws IOException {
        return JSON.std.mapFrom(
                ok(Stream.concat(Stream.of(args), Stream.of("--json")).toArray(String[]::new)));
    }

    /** Returns the error, which is all that the command may have printed. */
    String failure(String... args) {
        assertThat(run(out, args)).isEqualTo(ExitCode.FAILED);
        assertThat(out.toByteArray()).isEmpty();
        return err.toString(UTF_8);
    }

    /** Adds root, who is then logged in, and ann, who has no rights. */
    void addUsers() {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            Stream.of("root", "ann")
                    .forEach(user -> client.security().addUser(user, PasswordHash.of(PASSWORD, 1), false));
        }
        logIn("root");
    }

    void logIn(String user) {
        environment.putAll(Map.of("LANNER_USER", user, "LANNER_PASSWORD", PASSWORD));
    }
}
