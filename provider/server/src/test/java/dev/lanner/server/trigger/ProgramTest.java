package dev.lanner.server.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.operations.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@DisabledOnOs(OS.WINDOWS)
class ProgramTest extends Bench {
    private static final String WRITE_ARGUMENTS = "printf '%s\\0' \"$@\" > out";
    private static final String FAMILY =
            "sh -c 'sleep 60 & echo $! $$ $PPID > pids.new; mv pids.new pids; wait' & wait";

    @BeforeEach
    void oneAttempt() {
        client.admin().create(ORDERS, QueueSettings.DEFAULT.withMaxAttempts(1));
    }

    @Test
    void messageTextArrivesAsWholeArguments() throws IOException {
        String label = "a b; $(touch made) `touch made` * \"'\n{body}";
        MessageId id = send(Map.of("label", label, "body", "-n", "priority", 7, "properties", Map.of("region", "EU")));
        run(
                WRITE_ARGUMENTS,
                "",
                "{label}",
                "{id}",
                "{priority}",
                "{correlation-id}",
                "{app-specific}",
                "{property:region}",
                "{source-machine}",
                "{queue}",
                "{format-name}",
                "{trigger}",
                "{{label}}",
                "--",
                "{body}",
                "{body-base64}");

        awaitOrders(0, 0);
        assertThat(Files.readString(folder.resolve("out")).split("\0"))
                .containsExactly(
                        label,
                        id.toString(),
                        "7",
                        "",
                        "0",
                        "EU",
                        id.manager().toString(),
                        "orders",
                        orders().formatName(),
                        name,
                        "{label}",
                        "--",
                        "-n",
                        "LW4=");
        assertThat(folder.resolve("made")).doesNotExist();
    }

    static Stream<Arguments> unsafeBodies() {
        return Stream.of(
                Arguments.of(Map.of("body", "--force"), "starts with '-'"),
                Arguments.of(Map.of("body", "a\0b"), "NUL"),
                Arguments.of(Map.of("body", "x".repeat(30_000)), "above 30000 characters"),
                Arguments.of(Map.of("bodyBase64", "AAEC"), "{body-base64}"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unsafeBodies")
    void valueThatCannotBeAnArgumentFailsTheActionUnstarted(Map<String, ?> message, String cause) throws IOException {
        send(message);
        run(WRITE_ARGUMENTS, "", "{body}");

        awaitOrders(0, 1);
        assertThat(lastError()).contains(cause);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void longBodyArrivesOnStandardInputWhileTheProgramTalks() throws IOException {
        String body = "größe\0".repeat(100_000);
        send(body);
        run("tee out", "");

        awaitOrders(0, 0);
        assertThat(Files.readString(folder.resolve("out"))).isEqualTo(body);
    }

    @Test
    void wholeMessageArrivesAsJson() throws IOException {
        send(Map.of("label", "rush", "body", "text"));
        run("cat > out", "input = 'json'");

        awaitOrders(0, 0);
        assertThat(Json.readObject(Files.readAllBytes(folder.resolve("out"))))
                .containsEntry("label", "rush")
                .containsEntry("body", "text");
    }

    @Test
    void failureKeepsOnlyTheEndOfTheOutputAsHarmlessText() throws IOException {
        send("x".repeat(200_000));
        run("yes | head -c 3000000; printf '\\033[31mno stock\\n' >&2; exit 3", "");

        awaitOrders(0, 1);
        assertThat(lastError())
                .contains("exited with 3")
                .endsWith("'y' '\\u001b[31mno stock'.")
                .hasSizeLessThan(300);
    }

    @Test
    void timeoutKillsTheProgramWithItsChildren() throws IOException {
        send("x".repeat(200_000));
        run(FAMILY, "timeout = '1s'");

        awaitOrders(0, 1);
        assertThat(lastError()).contains("timeout of 1s");
        awaitFamilyGone();
    }

    @Test
    void closeKillsAProgramThatOutlastsTheGrace() throws IOException {
        send("a");
        Triggers triggers = run(FAMILY, "");
        eventually(() -> assertThat(folder.resolve("pids")).exists());

        triggers.close(Duration.ZERO);

        awaitFamilyGone();
    }

    @Test
    void programThatIsNotOnThePathFailsTheAction() {
        send("a");
        start("retrieval", "program = 'no-such-program-of-lanner'");

        awaitOrders(0, 1);
        assertThat(lastError()).contains("could not be run");
    }

    private Triggers run(String script, String keys, String... arguments) throws IOException {
        Files.writeString(folder.resolve("job.sh"), script);
        List<String> words =
                Stream.concat(Stream.of("job.sh"), Stream.of(arguments)).toList();
        return start("retrieval", "program = '/bin/sh'\narguments = " + Json.write(words) + "\n" + keys);
    }

    /** A killed process that nobody has reaped has no command. */
    private void awaitFamilyGone() throws IOException {
        Path file = folder.resolve("pids");
        List<String> pids = List.of(Files.readString(file).strip().split(" "));
        eventually(() -> assertThat(pids)
                .hasSize(3)
                .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().command())
                        .isEmpty()));
    }
}
