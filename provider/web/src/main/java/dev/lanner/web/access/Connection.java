package dev.lanner.web.access;

import static java.util.Objects.requireNonNull;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.wire.Login;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One login's connection from one address, shared by its calls, leases, jobs and pages. Each of them retains it, because closing
 * it under a batch would roll back half of that.
 */
public final class Connection implements PageSessions.Anchor {
    private final Client client;
    private final Login login;
    private final ClientSession keeper;
    private final Map<Purpose, Deque<ClientSession>> idleSessions = new EnumMap<>(Purpose.class);
    private int retainers = 1;
    private long releasedNanos = System.nanoTime();

    /** What a pooled session is for. */
    public enum Purpose {
        /** Single sends, and peeks. */
        PLAIN,
        /** Left with nothing in it. */
        BATCH,
        /** Never commits, but passes each message to the {@link #keeper}. */
        RECEIVE
    }

    Connection(Client client, Login login) {
        this.client = client;
        this.login = login;
        for (Purpose purpose : Purpose.values()) {
            idleSessions.put(purpose, new ConcurrentLinkedDeque<>());
        }
        keeper = client.openSession(AcknowledgeMode.BATCH);
        client.start();
    }

    public Client client() {
        return client;
    }

    /** As the queue manager spells it, or empty while there are no users. */
    public String user() {
        return client.stamp().user();
    }

    /** The session that holds leased messages until a batch adopts them. It never receives, and never commits. */
    public ClientSession keeper() {
        return keeper;
    }

    /** Lends a session to the work. It must finish a batch, which is rolled back if it fails. */
    public <T extends @Nullable Object> T inSession(Purpose purpose, Function<ClientSession, T> work) {
        ClientSession session = borrow(purpose);
        boolean reusable = purpose != Purpose.BATCH;
        try {
            T result = work.apply(session);
            reusable = true;
            return result;
        } finally {
            giveBack(purpose, session, reusable);
        }
    }

    public ClientSession borrow(Purpose purpose) {
        ClientSession idle = requireNonNull(idleSessions.get(purpose)).poll();
        return idle != null
                ? idle
                : client.openSession(purpose == Purpose.PLAIN ? AcknowledgeMode.AUTOMATIC : AcknowledgeMode.BATCH);
    }

    /** One that is not reusable is closed, which unlike a rollback cannot throw in place of another failure. */
    public void giveBack(Purpose purpose, ClientSession session, boolean reusable) {
        if (reusable) {
            requireNonNull(idleSessions.get(purpose)).push(session);
        } else {
            session.close();
        }
    }

    /** Only for a caller that knows it to be retained already, or that has the pool's lock. */
    public synchronized Connection retain() {
        retainers++;
        return this;
    }

    @Override
    public synchronized void release() {
        retainers--;
        releasedNanos = System.nanoTime();
    }

    /** As when its user is removed or gets a password. That is final, even if the client finds its way back in. */
    @Override
    public boolean hasEnded() {
        return client.hasLostLink();
    }

    @Override
    public Login login() {
        return login;
    }

    /** For how long nobody has retained it, or -1. */
    synchronized long idleNanos() {
        return retainers > 0 ? -1 : System.nanoTime() - releasedNanos;
    }
}
