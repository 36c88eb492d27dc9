package dev.lanner.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A file may be a pipe, as with a shell's {@code <(command)}. */
@DisabledOnOs(OS.WINDOWS)
class PipesTest extends CommandFixture {
    @TempDir
    Path folder;

    private Process writer;

    @AfterEach
    void stopWriter() {
        writer.destroyForcibly();
    }

    @Test
    void aMessageIsSentFromAPipe() throws Exception {
        ok("send", "orders", "--file", pipeWith("two teas"));

        assertThat(ok("receive", "orders")).isEqualTo("two teas");
    }

    @Test
    void declarationsAreAppliedFromAPipe() throws Exception {
        assertThat(ok("apply", pipeWith("[[queue]]\nname = 'invoices'"))).isEqualTo("Created queue 'invoices'.\n");
    }

    private String pipeWith(String text) throws IOException, InterruptedException {
        String pipe = folder.resolve("pipe").toString();
        assertThat(new ProcessBuilder("mkfifo", pipe).start().waitFor()).isZero();
        writer = new ProcessBuilder("sh", "-c", "printf %s \"$1\" > \"$0\"", pipe, text).start();
        return pipe;
    }
}
