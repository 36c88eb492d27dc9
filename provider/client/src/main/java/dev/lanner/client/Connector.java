package dev.lanner.client;

import dev.lanner.client.link.Exchange;
import dev.lanner.client.link.InProcessTransport;
import dev.lanner.client.link.TcpDialer;
import dev.lanner.client.link.Transport;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.EmbeddedManagers;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Gateway;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Visitor;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.function.Function;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Makes connections to one URL. It keeps an embedded queue manager open from the first of them until it is closed. */
public final class Connector implements AutoCloseable {
    private final LannerUrl url;
    private final @Nullable TcpDialer tcp;
    private EmbeddedManagers.@Nullable Share share;
    private boolean closed;

    public Connector(LannerUrl url) {
        this.url = url;
        tcp = url.kind() == LannerUrl.Kind.TCP ? new TcpDialer(url.servers(), url.tls()) : null;
    }

    public LannerUrl url() {
        return url;
    }

    /** Throws at once if the queue manager is not there. A connection that has been made reconnects by itself. */
    public Client connect() {
        return connect(Login.NONE);
    }

    public Client connect(Login login) {
        return connect(login, url::howToCreate, this::dial);
    }

    /** Connects to an embedded queue manager for someone at a gateway. {@link Login#NONE} is not its owner here. */
    public Client connect(Login login, Visitor visitor) {
        requireEmbedded();
        return connect(
                login,
                queue -> "Create it first.", // A visitor has no URL to add an option to.
                (listener, patience) ->
                        new InProcessTransport(receiver -> share().connect(receiver, visitor), listener));
    }

    private Client connect(Login login, Function<QueueName, String> howToCreate, Transport.Dialer dialer) {
        Exchange exchange = new Exchange(
                url.address(),
                dialer,
                url.timeout(),
                alarms -> new ConnectionState(UUID.randomUUID(), login, url.createQueues(), howToCreate, alarms));
        exchange.connect();
        return new Client(exchange, this);
    }

    /** For a coordinator's recovery. It connects for each call, so there is nothing to close. */
    public XAResource xaResource() {
        return xaResource(Login.NONE);
    }

    public XAResource xaResource(Login login) {
        return new XaResource(this, login, null);
    }

    /** Opens the embedded queue manager of this URL, has it serve other processes too, and returns their URL. */
    public String listen(Endpoint endpoint) {
        requireEmbedded();
        return share().listen(endpoint);
    }

    /** Opens the embedded queue manager of this URL, and binds a port that the caller serves in another protocol. */
    public Gateway openGateway(Endpoint endpoint) {
        requireEmbedded();
        return share().openGateway(endpoint);
    }

    /** Opens the embedded queue manager of this URL, and gives it a name and peers. It does not wait for their links. */
    public void join(Peering peering) {
        requireEmbedded();
        try (Client owner = connect()) {
            peering.applyTo(owner.peers());
        }
    }

    private void requireEmbedded() {
        if (url.kind() == LannerUrl.Kind.TCP) {
            throw new LannerException(ErrorCode.NOT_ALLOWED, url.address() + " is not a queue manager in this JVM.");
        }
    }

    /** Close the connections first: those to an embedded queue manager end when it closes. */
    @Override
    public synchronized void close() {
        closed = true;
        if (share != null) {
            share.close();
            share = null;
        }
    }

    private Transport dial(Transport.Listener listener, Duration patience) throws IOException {
        return tcp != null ? tcp.dial(new Socket(), patience) : new InProcessTransport(share()::connect, listener);
    }

    private synchronized EmbeddedManagers.Share share() {
        if (closed) {
            throw new LannerException(ErrorCode.CLOSED, "The factory for " + url.address() + " was closed");
        }
        if (share == null) {
            EmbeddedManagers managers = ServiceLoader.load(EmbeddedManagers.class, Connector.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new LannerException(
                            ErrorCode.INVALID_URL,
                            url.address() + " runs a queue manager in this JVM, but there is none on the class path."
                                    + " Add the dependency dev.lanner:lanner-embedded."));
            share = url.kind() == LannerUrl.Kind.MEMORY
                    ? managers.inMemory(url.place())
                    : managers.inFolder(Path.of(url.place()));
        }
        return share;
    }
}
