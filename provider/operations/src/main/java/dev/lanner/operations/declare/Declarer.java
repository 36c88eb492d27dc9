package dev.lanner.operations.declare;

import dev.lanner.client.Client;
import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies declarations for an application that starts even while its queue manager is away. It tells the log. */
public final class Declarer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Declarer.class.getPackageName());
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

    /** Applies them now, and throws if that fails. A queue manager that is away is tried each second until the close. */
    public static Declarer start(Declarations declarations, Supplier<Client> connections) {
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
