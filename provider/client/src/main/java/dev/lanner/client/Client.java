package dev.lanner.client;

import dev.lanner.client.link.Exchange;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.client.protocol.MessageIds;
import dev.lanner.client.protocol.SessionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection to a queue manager. It delivers nothing until it is started, and reconnects until it is closed. */
public final class Client implements AutoCloseable {
    private final Connector connector;
    private final Exchange exchange;
    private final ConnectionState state;
    private final Caller control;
    private final Set<ClientSession> sessions = new LinkedHashSet<>();

    Client(Exchange exchange, Connector connector) {
        this.connector = connector;
        this.exchange = exchange;
        this.state = exchange.state();
        this.control = new Caller(exchange, state.control());
    }

    public ClientSession openSession(AcknowledgeMode mode) {
        return exchange.get(() -> {
            control.checkOpen();
            ClientSession session =
                    new ClientSession(new Caller(exchange, state.openSession(mode)), connector, sessions::remove);
            sessions.add(session);
            return session;
        });
    }

    public Admin admin() {
        return new Admin(control);
    }

    public PeerAdmin peers() {
        return new PeerAdmin(control);
    }

    /** Another connection, with the same login, to the queue manager of a remote queue. */
    public Client connectTo(PeerAdmin.Location remote) {
        if (remote.url().isEmpty()) {
            throw new LannerException(
                    ErrorCode.MACHINE_NOT_FOUND,
                    "The queue is on '%s', for which there is no URL here. Connect to it, or give one with 'lanner peer add'."
                            .formatted(remote.host()));
        }
        LannerUrl url = connector.url().towards(remote.url());
        Client there = new Connector(url).connect(state.login());
        try {
            String name = QueueName.foldCase(there.admin().machine().name());
            if (!name.equals(remote.host())) {
                throw new LannerException(
                        ErrorCode.MACHINE_NOT_FOUND,
                        "The queue manager at %s is '%s', not '%s', so nothing was read. Correct its URL with 'lanner peer add'."
                                .formatted(url.address(), name, remote.host()));
            }
            return there;
        } catch (LannerException failure) {
            there.close();
            throw failure;
        }
    }

    /** Manages users, groups and rights. */
    public SecurityAdmin security() {
        return new SecurityAdmin(control);
    }

    /** What the queue manager stamps on this connection's messages. */
    public Stamp stamp() {
        return state.stamp();
    }

    /** False while it reconnects, and once it is closed. */
    public boolean isConnected() {
        return exchange.get(state::isUp);
    }

    /** Whether it has ever lost its link, and with that the messages that it held. It takes no lock. */
    public boolean hasLostLink() {
        return state.hasLostLink();
    }

    /** Why its latest try to reconnect was refused, or null. */
    public @Nullable LannerException refusedLogin() {
        return exchange.get(state::refusedLogin);
    }

    /** The largest body that the queue manager takes. */
    public int messageBytesMax() {
        return exchange.get(state::messageBytesMax);
    }

    public MessageId nextMessageId() {
        return exchange.get(() -> {
            MessageIds ids = state.messageIds();
            if (!ids.hasNext()) {
                control.awaitUntil(ids::hasNext, control.deadline());
            }
            return ids.next();
        });
    }

    /** Takes a name that no other connection may have while this one lasts. */
    public void claimClientId(String clientId) {
        control.call(Call.Kind.QUESTION, new SessionOperation.ClaimClientId(clientId));
        exchange.run(() -> state.keepClientId(clientId));
    }

    /** A queue that only this connection can receive from, and that ends with it. */
    public QueueName createTemporaryQueue() {
        return created(QueueName.temporary(state.id(), exchange.get(state::nextTemporaryNumber)));
    }

    /** A topic that only this connection can subscribe to, and that ends with it. */
    public QueueName createTemporaryTopic() {
        return created(QueueName.temporaryTopic(state.id(), exchange.get(state::nextTemporaryNumber)));
    }

    public boolean owns(QueueName queue) {
        return state.id().equals(queue.owner());
    }

    /** Sets who hears of failures that no call can throw. It runs under the connection's lock, so it only hands over. */
    public void onFailure(@Nullable Consumer<LannerException> listener) {
        exchange.run(() -> state.onFailure(listener));
    }

    /** Sets who hears that a reconnect was refused. It runs under the connection's lock, so it only hands over. */
    public void onLoginRefused(Runnable listener) {
        exchange.run(() -> state.onLoginRefused(listener));
    }

    public void start() {
        exchange.run(() -> {
            state.setStarted(true);
            exchange.signal();
        });
    }

    /** Returns once no listener is running, other than one that is the caller or waits for it. */
    public void stop() {
        exchange.run(() -> {
            state.setStarted(false);
            exchange.signal();
            List.copyOf(sessions).forEach(session -> session.consumers.listeners.awaitPause());
        });
    }

    /** Closes each session, within one timeout for them all, and throws the first refusal that they had not reported. */
    @Override
    public void close() {
        if (!exchange.get(control::startClosing)) {
            return;
        }
        List<ClientSession> open = exchange.get(() -> {
            state.setStarted(false);
            return List.copyOf(sessions);
        });
        open.forEach(ClientSession::endDelivery);
        long deadline = control.deadline();
        LannerException firstRefusal = null;
        exchange.run(state::syncAll);
        for (ClientSession session : open) {
            LannerException refusal = session.close(deadline);
            firstRefusal = firstRefusal == null ? refusal : firstRefusal;
        }
        exchange.run(() -> sayGoodbye(deadline));
        exchange.end("The connection was closed");
        if (firstRefusal != null) {
            throw Caller.rethrown(firstRefusal);
        }
    }

    private void sayGoodbye(long deadline) {
        SessionState session = state.control();
        exchange.awaitAnswer(() -> session.isConfirmed() || session.isClosed(), deadline);
        if (state.isUp()) {
            control.awaitBriefly(session.submit(Call.Kind.ON_THIS_LINK, new SessionOperation.Goodbye()));
        }
    }

    private QueueName created(QueueName queue) {
        admin().create(queue, QueueSettings.DEFAULT);
        return queue;
    }
}
