package dev.lanner.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.manager.QueueManager;
import dev.lanner.server.settings.ServerSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    private final List<String> notes = new ArrayList<>();

    @TempDir
    private Path folder;

    @Test
    void oneFileGivesTheSettingsQueuesAndTriggersAndACloseFreesAll() throws Exception {
        int httpPort;
        try (Server server = server("""
                port = 0
                [[queue]]
                name = "orders"
                [[trigger]]
                name = "packer"
                queue = "orders"
                processing = "retrieval"
                enabled = false
                [[trigger.rule]]
                url = "http://localhost/never"
                """)) {
            Server.Addresses addresses = server.start(notes::add);
            httpPort = URI.create(addresses.http()).getPort();

            assertThat(notes).containsExactly("Created queue 'orders'.");
            assertThat(get(addresses, "/api/queues")).contains("orders");
            assertThat(get(addresses, "/api/triggers")).contains("packer");
        }

        QueueManager.open(folder.resolve("data")).close();
        listenOn(httpPort).close();
    }

    @Test
    void httpCanBeOff() throws Exception {
        try (Server server = server("port = 0\nhttp-port = 'off'")) {
            assertThat(server.start(notes::add).http()).isNull();
        }
    }

    @Test
    void httpPortThatNobodyChoseGivesWayButAChosenOneDoesNot() throws Exception {
        try (ServerSocket taken = afterAFreePort()) {
            int port = taken.getLocalPort();
            try (Server server = server("port = " + (port - 1))) {
                assertThat(URI.create(server.start(notes::add).http()).getPort())
                        .isNotEqualTo(port);
                assertThat(notes).singleElement().asString().contains("Port " + port, "--http-port");
            }
            try (Server server = server("port = 0\nhttp-port = " + port)) {
                assertThatThrownBy(() -> server.start(notes::add)).hasMessageContainingAll("" + port, "--http-port");
            }
        }
    }

    @Test
    void mistakeAnywhereInTheFileOpensNoStore() {
        assertThatThrownBy(() -> server("[[queues]]")).hasMessageContainingAll("line 3", "'queue'?");
        assertThatThrownBy(() -> server("[[trigger]]\nnmae = 'a'")).hasMessageContainingAll("line 4", "'name'?");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    private Server server(String rest) throws IOException {
        Path file = Files.writeString(folder.resolve("lanner.toml"), "[server]\ndata = 'data'\n" + rest);
        return new Server(new ServerSettings(Map.of("--config", file.toString()), Map.of()), Map.of());
    }

    private static String get(Server.Addresses addresses, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(addresses.http() + path))
                .header("Authorization", "Bearer " + addresses.explorer().replaceFirst(".*token=", ""))
                .build();
        return HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).body();
    }

    private static ServerSocket afterAFreePort() throws IOException {
        for (int tries = 1; ; tries++) {
            try (ServerSocket free = listenOn(0)) {
                return listenOn(free.getLocalPort() + 1);
            } catch (IOException taken) {
                if (tries == 100) {
                    throw taken;
                }
            }
        }
    }

    private static ServerSocket listenOn(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
