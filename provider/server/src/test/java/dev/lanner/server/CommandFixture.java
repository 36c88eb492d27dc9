package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lanner.manager.QueueManager;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A queue manager with the queue {@code orders}, and the command line run against it. */
abstract class CommandFixture {
    final QueueManager manager = QueueManager.inMemory();
    String url = "lanner://localhost:" + manager.listen(0).getPort();
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    byte[] input = {};
    boolean interactive;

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
        var terminal =
                new Terminal(new ByteArrayInputStream(input), to, new PrintStream(err, true, UTF_8), interactive);
        return Main.run(
                terminal,
                Stream.concat(Stream.of(args), Stream.of("--url", url)).toArray(String[]::new));
    }

    String ok(String... args) {
        assertThat(run(out, args)).as(() -> err.toString(UTF_8)).isZero();
        return out.toString(UTF_8);
    }

    Map<String, Object> json(String... args) throws IOException {
        return JSON.std.mapFrom(
                ok(Stream.concat(Stream.of(args), Stream.of("--json")).toArray(String[]::new)));
    }
}
