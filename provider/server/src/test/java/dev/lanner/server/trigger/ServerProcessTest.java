package dev.lanner.server.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Use;
import dev.lanner.operations.Draft;
import dev.lanner.server.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ServerProcessTest {
    /** The program sends the SIGTERM itself, so that it is surely running then. */
    private static final String SETTINGS = """
            [server]
            data = 'data'
            port = 0
            http-port = 'off'
            [[trigger]]
            name = 'last'
            queue = 'orders'
            processing = 'retrieval'
            [[trigger.rule]]
            program = 'sh'
            arguments = ['-c', 'kill -TERM $PPID; sleep 0.5; env > environment']
            """;

    @Test
    void programGetsNoSecretsAndMayFinishAfterSigterm(@TempDir Path folder) throws Exception {
        LannerUrl data = LannerUrl.embedded(folder.resolve("data"));
        try (var connector = new Connector(data);
                Client client = connector.connect()) {
            client.admin().create(Bench.ORDERS, QueueSettings.DEFAULT);
            var message = Draft.of(Map.of()).encode(Bench.ORDERS, client.nextMessageId());
            client.openSession(AcknowledgeMode.AUTOMATIC).sender().send(Bench.ORDERS, message, Use.SEND);
        }
        Path file = Files.writeString(folder.resolve("lanner.toml"), SETTINGS);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var builder = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "server",
                        "--config",
                        file.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().putAll(Map.of("LANNER_PASSWORD", "not for programs", "SHOP", "north"));

        Process server = builder.start();
        try {
            assertThat(server.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            server.destroyForcibly();
        }

        assertThat(folder.resolve("environment"))
                .as(Files.readString(folder.resolve("log")))
                .content()
                .contains("SHOP=north")
                .doesNotContain("LANNER_");
        try (var connector = new Connector(data);
                Client client = connector.connect()) {
            assertThat(client.admin().describe(Bench.ORDERS).messages()).isZero();
        }
    }
}
