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
public final class ServerProcess implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("ready at (lanners?://localhost:(\\d+)\\S*),");

    public final Path data;
    private final Path log;
    private final List<String> wrapper;
    private final List<String> options;
    private final Map<String, String> environment;
    private final int heapMebibytes;
    private Process process;
    private String readyUrl;
    private int port;

    public ServerProcess(Path folder, String... options) throws IOException {
        this(folder, Map.of(), options);
    }

    public ServerProcess(Path folder, Map<String, String> environment, String... options) throws IOException {
        this(folder, List.of(), environment, options);
    }

    /** @param wrapper a command that becomes the server, with the same process id */
    public ServerProcess(Path folder, List<String> wrapper, Map<String, String> environment, String... options)
            throws IOException {
        this(folder, wrapper, environment, 64, 0, List.of(options));
        start();
    }

    /** Does not start it. */
    public ServerProcess(
            Path folder,
            List<String> wrapper,
            Map<String, String> environment,
            int heapMebibytes,
            int port,
            List<String> options) {
        this.wrapper = wrapper;
        this.environment = environment;
        this.heapMebibytes = heapMebibytes;
        this.port = port;
        this.options = options;
        data = folder.resolve("data");
        log = folder.resolve("server.log");
    }

    public void start() throws IOException {
        launch();
        awaitReady();
    }

    public void launch() throws IOException {
        ProcessBuilder builder = Jar.java(
                "-Xmx" + heapMebibytes + "m",
                "-jar",
                Jar.FILE,
                "server",
                "--data",
                data.toString(),
                "--port",
                String.valueOf(port));
        builder.command().addAll(options);
        builder.command().addAll(0, wrapper);
        builder.environment().putAll(environment);
        process = builder.redirectOutput(log.toFile()).start();
    }

    public void awaitReady() throws IOException {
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

    public String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    public String url() {
        return readyUrl + (readyUrl.contains("?") ? "&" : "?") + "createQueues=true";
    }

    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    @Override
    public void close() {
        kill();
    }

    /** Lets it shut down cleanly. */
    public void stop() {
        process.destroy();
        process.onExit().join();
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }
}
