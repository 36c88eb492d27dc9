package dev.lanner.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real server with a small heap, which comes back on the same port after a kill. */
final class ServerProcess implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("ready at (lanners?://localhost:(\\d+)\\S*),");

    final Path data;
    private final Path log;
    private final List<String> options;
    private final Map<String, String> environment;
    private Process process;
    private String readyUrl;
    private int port;

    ServerProcess(Path folder, String... options) throws IOException {
        this(folder, Map.of(), options);
    }

    ServerProcess(Path folder, Map<String, String> environment, String... options) throws IOException {
        this.environment = environment;
        this.options = List.of(options);
        data = folder.resolve("data");
        log = folder.resolve("server.log");
        start();
    }

    void start() throws IOException {
        ProcessBuilder builder = Jar.java(
                "-Xmx64m", "-jar", Jar.FILE, "server", "--data", data.toString(), "--port", String.valueOf(port));
        builder.command().addAll(options);
        builder.environment().putAll(environment);
        process = builder.redirectOutput(log.toFile()).start();
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> !process.isAlive() || READY.matcher(log()).find());
        Matcher ready = READY.matcher(log());
        if (!ready.find()) {
            throw new IOException("The server did not start: " + log());
        }
        readyUrl = ready.group(1);
        port = Integer.parseInt(ready.group(2));
    }

    String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    String url() {
        return readyUrl + (readyUrl.contains("?") ? "&" : "?") + "createQueues=true";
    }

    int port() {
        return port;
    }

    long pid() {
        return process.pid();
    }

    @Override
    public void close() {
        kill();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }
}
