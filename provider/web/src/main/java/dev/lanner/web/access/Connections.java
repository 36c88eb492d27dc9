package dev.lanner.web.access;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Visitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a connection for each user and address, so that a call costs no login.
 *
 * <p>The queue manager makes a right password wait behind wrong ones, or a guesser could tell it by its speed. So once
 * another password has been tried for a connection's user and address, its own goes through the queue manager again.
 */
public final class Connections implements AutoCloseable {
    static final int CONNECTIONS_MAX = 500;
    private static final int LOGINS_PER_ADDRESS_MAX = 500;
    private static final long IDLE_NANOS_MAX = Duration.ofMinutes(1).toNanos();
    private static final System.Logger LOG = System.getLogger("dev.lanner.web");

    private final Connector connector;
    private final Map<Key, Connection> current = new HashMap<>();

    /** Also those that have been replaced, until nobody retains them. */
    private final Map<Connection, Key> open = new HashMap<>();

    private final Set<Key> doubted = new HashSet<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private boolean closed;

    private record Key(String user, Visitor visitor) {}

    private record Attempt(Key key, Login login) {}

    public Connections(Connector connector) {
        this.connector = connector;
    }

    /**
     * A retained connection.
     *
     * @param guessable false if a token stands for the password
     */
    Connection borrow(Login login, Visitor visitor, boolean guessable) {
        var attempt = new Attempt(new Key(login.user(), visitor), login);
        Connection pooled = pooled(attempt, guessable);
        if (pooled != null) {
            return pooled;
        }
        begin(attempt);
        try {
            return keep(attempt, connector.connect(login, visitor));
        } finally {
            end(attempt);
        }
    }

    /** Not pooled. The caller closes it. */
    Client connectApart(Login login, Visitor visitor) {
        return connector.connect(login, visitor);
    }

    /** Closes those that nobody retains, if they are idle, replaced or have lost their link. */
    public void sweep() {
        for (Connection connection : all()) {
            long idleNanosMax = connection.hasEnded() ? 0 : IDLE_NANOS_MAX;
            if (removeIfIdle(connection, idleNanosMax)) {
                close(connection.client());
            }
        }
    }

    /** One that a call still retains ends with the queue manager. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        all().stream().filter(each -> removeIfIdle(each, 0)).forEach(each -> close(each.client()));
    }

    private synchronized List<Connection> all() {
        return List.copyOf(open.keySet());
    }

    private synchronized @Nullable Connection pooled(Attempt attempt, boolean guessable) {
        Connection connection = current.get(attempt.key());
        if (connection == null || connection.hasEnded()) {
            return null;
        } else if (!samePassword(attempt.login(), connection.login())) {
            doubted.add(attempt.key());
            return null;
        }
        return guessable && doubted.contains(attempt.key()) ? null : connection.retain();
    }

    private synchronized void begin(Attempt attempt) {
        long waiting = attempts.stream()
                .filter(other -> other.key().visitor().equals(attempt.key().visitor()))
                .count();
        if (waiting >= LOGINS_PER_ADDRESS_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d logins from this address are waiting, which is the limit, so nothing was done. Try again."
                            .formatted(waiting));
        }
        attempts.add(attempt);
    }

    private synchronized void end(Attempt attempt) {
        attempts.remove(attempt);
    }

    /** Pools a client that has just logged in, unless the pool has a working one with that login. */
    private Connection keep(Attempt attempt, Client client) {
        List<Client> spare = new ArrayList<>(List.of(client));
        try {
            synchronized (this) {
                Key key = attempt.key();
                Connection connection = current.get(key);
                if (connection != null && !connection.hasEnded() && samePassword(attempt.login(), connection.login())) {
                    connection.retain();
                } else {
                    makeRoom(spare);
                    spare.remove(client);
                    connection = new Connection(client, attempt.login());
                    current.put(key, connection);
                    open.put(connection, key);
                }
                doubted.remove(key);
                if (attempts.stream()
                        .anyMatch(other -> other.key().equals(key) && !samePassword(other.login(), attempt.login()))) {
                    doubted.add(key);
                }
                return connection;
            }
        } finally {
            spare.forEach(Connections::close);
        }
    }

    private void makeRoom(List<Client> toClose) {
        if (closed) {
            throw new LannerException(ErrorCode.UNAVAILABLE, "The server is stopping, so nothing was done.");
        } else if (open.size() < CONNECTIONS_MAX) {
            return;
        }
        Connection idlest = open.keySet().stream()
                .max(Comparator.comparingLong(Connection::idleNanos))
                .orElseThrow();
        if (!removeIfIdle(idlest, 0)) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d pairs of user and address have calls, leases, jobs or pages, which is the limit, so nothing was done. Try again."
                            .formatted(CONNECTIONS_MAX));
        }
        toClose.add(idlest.client());
    }

    private synchronized boolean removeIfIdle(Connection connection, long idleNanosMax) {
        Key key = open.get(connection);
        boolean isCurrent = key != null && connection.equals(current.get(key));
        if (key == null || connection.idleNanos() < (isCurrent ? idleNanosMax : 0)) {
            return false;
        }
        open.remove(connection);
        if (isCurrent) {
            current.remove(key);
            doubted.remove(key);
        }
        return true;
    }

    private static boolean samePassword(Login given, Login known) {
        return Tokens.same(given.password(), known.password());
    }

    private static void close(Client client) {
        try {
            client.close();
        } catch (LannerException refusal) {
            LOG.log(System.Logger.Level.DEBUG, "A pooled connection closed with a refusal.", refusal);
        }
    }
}
