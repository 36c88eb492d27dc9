package dev.lanner.client;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lanner.client.link.Daemons;
import dev.lanner.core.wire.Login;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private static final String PASSWORD = " pässword ";

    @ParameterizedTest
    @ValueSource(strings = {"%s", "%s\n", "%s\r\n", "%s\n\n", "\uFEFF%s\r\n"})
    void aMarkAndALineEndAreNoPartOfAPassword(String form) {
        assertThat(line(form.formatted(PASSWORD).getBytes(UTF_8))).isEqualTo(PASSWORD);
        assertThat(Secrets.login(Map.of("X_USER", "ann", "X_PASSWORD", form.formatted(PASSWORD)), "X"))
                .isEqualTo(new Login("ann", PASSWORD));
    }

    @Test
    void aFileFromWindowsPowerShellIsRead(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("password"), "\uFEFF" + PASSWORD + "\r\n", UTF_16LE);
        assertThat(Secrets.login(Map.of("X_USER", "ann", "X_PASSWORD", "", "X_PASSWORD_FILE", file.toString()), "X"))
                .isEqualTo(new Login("ann", PASSWORD));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPipeIsRead(@TempDir Path folder) throws Exception {
        Path pipe = folder.resolve("password");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Daemons.create("pipe", new FutureTask<>(() -> Files.writeString(pipe, PASSWORD)))
                .start();

        assertThat(Secrets.login(Map.of("X_USER", "ann", "X_PASSWORD_FILE", pipe.toString()), "X"))
                .isEqualTo(new Login("ann", PASSWORD));
    }

    @Test
    void whatIsNotOneLineOfTextIsRefused() {
        assertThatThrownBy(() -> line(new byte[0])).hasMessage("There is nothing in the input.");
        assertThatThrownBy(() -> line("one\ntwo\n".getBytes(UTF_8))).hasMessageContaining("one line");
        assertThatThrownBy(() -> line(new byte[] {'p', (byte) 0xE4, 's'})).hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> line(new byte[100_000])).hasMessageContaining("too much");
    }

    @Test
    void variablesThatDoNotAddUpAreRefusedWithoutShowingThem() {
        assertThat(Secrets.login(Map.of("X_USER", ""), "X")).isEqualTo(Login.NONE);
        assertThat(refusalOf(Map.of("X_PASSWORD", "secret"))).contains("X_USER is not");
        assertThat(refusalOf(Map.of("X_PASSWORD", "secret", "X_PASSWORD_FILE", "f")))
                .contains("Both");
        assertThat(refusalOf(Map.of("X_PASSWORD_FILE", "secret"))).contains("Cannot open");
        assertThat(refusalOf(Map.of("X_PASSWORD", "secret\uFFFD"))).contains("UTF-8 locale");
    }

    private static String refusalOf(Map<String, String> environment) {
        Throwable refusal = catchThrowable(() -> Secrets.login(environment, "X"));
        assertThat(refusal).hasNoCause().hasMessageNotContaining("secret");
        return refusal.getMessage();
    }

    private static String line(byte[] bytes) {
        return Secrets.line(new ByteArrayInputStream(bytes), "the input");
    }
}
