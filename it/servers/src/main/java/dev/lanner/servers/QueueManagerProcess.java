package dev.lanner.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code lanner server}, over TLS, which keeps its URL and folder from one start to the next. */
public final class QueueManagerProcess implements AutoCloseable {
    private final Path folder;
    private final int port = Ports.free();
    private @Nullable Child child;
    private @Nullable String url;

    /** Does not start it. */
    public QueueManagerProcess(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    /** Known from its first start, because it pins the certificate. */
    public String url() {
        return Objects.requireNonNull(url);
    }

    public void start() throws IOException {
        launch(List.of(), List.of());
        awaitReady();
    }

    void launch(List<String> jvmOptions, List<String> options) throws IOException {
        child = new Child(
                Child.jdk(
                        "java",
                        jvmOptions,
                        "-jar",
                        Project.JAR,
                        "server",
                        "--data",
                        folder.resolve("data"),
                        "--http-port",
                        "0",
                        "--port",
                        port,
                        "--tls",
                        options),
                folder.resolve("console.log"));
    }

    void awaitReady() {
        url = Objects.requireNonNull(child).awaitTlsUrl();
    }

    public boolean isRunning() {
        return child != null && child.handle().isAlive();
    }

    public void kill() {
        if (child != null) {
            child.close();
            child = null;
        }
    }

    @Override
    public void close() {
        kill();
    }
}
