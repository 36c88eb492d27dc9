package dev.lanner.spring;

import dev.lanner.client.Client;
import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.operations.Section;
import dev.lanner.operations.declare.Declarations;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ResourceUtils;

/** Applies declarations for an application that starts even while its queue manager is away. It tells the log. */
final class Declarer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Declarer.class.getName());
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

    private final Declarations declarations;
    private final Supplier<Client> connections;
    private @Nullable Thread retries;
    private volatile boolean closed;

    private Declarer(Declarations declarations, Supplier<Client> connections) {
        this.declarations = declarations;
        this.connections = connections;
    }

    /** Reads and checks the file that {@code lanner.declarations} names, if it names one. */
    static @Nullable Declarations read(@Nullable String location, ResourceLoader resources) {
        if (location == null || location.isBlank()) {
            return null;
        }
        Resource file =
                ResourceUtils.isUrl(location) ? resources.getResource(location) : new FileSystemResource(location);
        try (InputStream in = file.getInputStream()) {
            return Declarations.read(Section.read(in, location, Path.of("")));
        } catch (IOException failure) {
            throw new IllegalStateException(
                    "lanner.declarations names %s, which cannot be read. For a file in the application's jar, write classpath:NAME."
                            .formatted(file.getDescription()),
                    failure);
        }
    }

    /** Applies them now, and throws if that fails. A queue manager that is away is tried each second until the close. */
    static Declarer start(Declarations declarations, Supplier<Client> connections) {
        declarations.notesOnUnread().forEach(note -> LOG.log(Level.WARNING, note));
        var declarer = new Declarer(declarations, connections);
        if (!declarer.applyUnlessAway()) {
            LOG.log(Level.WARNING, "The queue manager cannot be reached. Its declarations are applied when it can.");
            declarer.retries = Daemons.create("declarations", declarer::retry);
            declarer.retries.start();
        }
        return declarer;
    }

    @Override
    public void close() {
        closed = true;
        if (retries != null) {
            retries.interrupt();
            try {
                retries.join(CLOSE_WAIT.toMillis());
            } catch (InterruptedException stop) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void retry() {
        try {
            do {
                Thread.sleep(RETRY.toMillis());
            } while (!closed && !applyUnlessAway());
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        } catch (LannerException failure) {
            LOG.log(closed ? Level.DEBUG : Level.ERROR, "The declarations were not applied. " + failure.getMessage());
        }
    }

    private boolean applyUnlessAway() {
        try (Client client = connections.get()) {
            declarations.applyAtStart(
                    client, change -> LOG.log(Level.INFO, change), warning -> LOG.log(Level.WARNING, warning));
            return true;
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.UNAVAILABLE) {
                throw failure;
            }
            return false;
        }
    }
}
