package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.delivery.Outlet;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.store.Contents;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Every client that is connected or may come back, and every link. */
final class Clients {
    private final Services services;
    private final Map<UUID, Client> byId = new LinkedHashMap<>();
    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Map<String, Client> byJmsClientId = new HashMap<>();
    private final Map<Client, String> jmsClientIds = new HashMap<>();
    private final Time.Alarm pulse;
    private int networkLinks;

    // The alarm calls this object only later.
    @SuppressWarnings("NullAway")
    Clients(Contents contents, Services services, boolean sameProcess) {
        this.services = services;
        pulse = services.world().time().alarm(() -> connections.forEach(this::pulse));
        for (Item.Saved saved : Item.Kind.SESSION.in(contents)) {
            known(saved.fields().uuid()).restoreSession(saved, sameProcess);
        }
        services.queues().after("").forEach(queue -> {
            UUID owner = queue.name().owner();
            if (owner != null) {
                known(owner).temporaryQueues().add(queue);
            }
        });
        List.copyOf(byId.values()).forEach(Client::awaitReturn);
    }

    Connection connect(Outlet outlet, Entrance entrance) {
        int limit = services.options().limits().connections();
        if (!entrance.inProcess() && networkLinks >= limit) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The queue manager has %d connections, which is its limit. Close those that are not in use, or raise the limit."
                            .formatted(limit));
        }
        services.world().room().check(true, "The connection was refused");
        networkLinks += entrance.inProcess() ? 0 : 1;
        var connection = new Connection(outlet, entrance, this, services);
        connections.add(connection);
        if (services.recorder().replication() != null) {
            pulse(connection);
        }
        return connection;
    }

    private void pulse(Connection connection) {
        if (!connection.isInProcess()) {
            connection.outlet().send(new Response.Pulse());
            pulse.ringBy(services.world().time().after(Response.Pulse.INTERVAL_MILLIS));
        }
    }

    /** The client with this id, with any older link of it closed. */
    Client greet(UUID client) {
        Client before = byId.get(client);
        if (before != null) {
            before.closeOlderLink();
        }
        return byId.computeIfAbsent(
                client, id -> new Client(id, services.world().counters().forgottenBelow(), this, services));
    }

    void claimJmsClientId(String name, Client client) {
        Client owner = byJmsClientId.get(name);
        if (owner != null && owner != client) {
            throw new LannerException(
                    ErrorCode.CLIENT_ID_IN_USE,
                    "Another connection is using this client id. Close that connection, or choose another id.");
        }
        releaseJmsClientId(client);
        byJmsClientId.put(name, client);
        jmsClientIds.put(client, name);
    }

    void releaseJmsClientId(Client client) {
        byJmsClientId.remove(jmsClientIds.remove(client));
    }

    void closed(Connection connection) {
        connections.remove(connection);
        networkLinks -= connection.isInProcess() ? 0 : 1;
    }

    int connections() {
        return connections.size();
    }

    Stream<ConsumerStatus> consumersOf(Queue queue) {
        return byId.values().stream().flatMap(Client::sessions).flatMap(session -> session.consumersOf(queue));
    }

    /** Puts a change of users or rights in force. */
    void applyRights() {
        List.copyOf(connections).forEach(Connection::applyRights);
    }

    void forget(UUID client) {
        byId.remove(client);
    }

    void stop() {
        List.copyOf(connections).forEach(connection -> connection.close("The queue manager is stopping.", false));
    }

    void abandon(String cause) {
        connections.forEach(connection -> connection.outlet().close(cause));
    }

    private Client known(UUID id) {
        return byId.computeIfAbsent(id, key -> new Client(id, 0, this, services));
    }
}
