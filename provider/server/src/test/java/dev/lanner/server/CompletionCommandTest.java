package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.server.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CompletionCommandTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final PrintStream err = new PrintStream(screen, true, UTF_8);

    @Test
    void theCompletionScriptOffersCommandsOptionsAndTheWordsThatTheyTake() {
        var terminal = new Terminal(InputStream.nullInputStream(), screen, err, false, Map.of(), prompt -> "");

        assertThat(Main.run(terminal, "completion")).isZero();
        assertThat(screen.toString(UTF_8))
                .contains("_picocli_lanner_queue_create", "--lookup-id", "non-transactional")
                .doesNotContain("NON_TRANSACTIONAL", "FULL_RECEIVE");
    }
}
