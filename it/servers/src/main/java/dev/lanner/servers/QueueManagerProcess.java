package dev.lanner.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code lanner server}, which keeps its port and folder from one start to the next. */
public final class QueueManagerProcess implements AutoCloseable {
    private final Path folder;
    private final int port = Ports.free();
    private @Nullable Child child;

    /** Does not start it. */
    public QueueManagerProcess(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    public String url() {
        return "lanner://localhost:" + port;
    }

    public void start() throws IOException {
        child = new Child(
                Child.jdk("java", "-jar", Project.JAR, "server", "--data", folder.resolve("data"), "--port", port),
                folder.resolve("console.log"));
        child.awaitOutput(Pattern.compile("ready at"));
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
