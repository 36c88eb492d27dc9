package dev.lanner.explorer;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.wire.Login;
import dev.lanner.jms.LannerConnectionFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.openqa.selenium.io.FileHandler;

/** The browser and the server that all tests share, since each takes seconds to start. */
final class Stage implements AutoCloseable {
    static final String ADMINISTRATOR = "ann";
    static final String PASSWORD = "correct horse";

    private static final String SETTINGS = """
            [[trigger]]
            name = "print-labels"
            queue = "not-created"
            processing = "peeking"
            [[trigger.rule]]
            program = "/bin/true"
            """;

    final Server server;
    final Browser browser;
    final Client client;
    final LannerConnectionFactory factory;
    private final Path folder;
    private final Connector connector;

    private Stage() throws IOException {
        folder = Files.createTempDirectory("lanner-explorer");
        Path settings = Files.writeString(folder.resolve("lanner.toml"), SETTINGS);
        server = new Server(
                folder,
                Map.of("LANNER_ADMIN_USER", ADMINISTRATOR, "LANNER_ADMIN_PASSWORD", PASSWORD),
                "--config=" + settings);
        try {
            connector = new Connector(LannerUrl.parse(server.url()));
            client = connector.connect(new Login(ADMINISTRATOR, PASSWORD));
            factory = new LannerConnectionFactory(server.url());
            factory.setUserName(ADMINISTRATOR);
            factory.setPassword(PASSWORD);
            browser = new Browser(folder);
        } catch (RuntimeException failure) {
            server.close();
            throw failure;
        }
    }

    static Stage open() {
        try {
            return new Stage();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        try (server;
                browser;
                connector;
                client) {
            factory.close();
        } finally {
            FileHandler.delete(folder.toFile());
        }
    }
}
