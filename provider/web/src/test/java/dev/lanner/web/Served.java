package dev.lanner.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** A queue manager with its HTTP port on loopback, and a connection as its owner. */
final class Served implements AutoCloseable {
    static final Endpoint LOOPBACK = Endpoint.loopback(0);

    final Connector connector;
    final WebServer server;
    final Client owner;

    Served(String url, UnaryOperator<WebOptions> options, Endpoint endpoint) {
        connector = new Connector(LannerUrl.parse(url));
        server = WebServer.start(connector, options.apply(WebOptions.on(endpoint)));
        owner = connector.connect();
    }

    static Served inMemory() {
        return inMemory(options -> options);
    }

    static Served inMemory(UnaryOperator<WebOptions> options) {
        return new Served("lanner:memory:" + UUID.randomUUID(), options, LOOPBACK);
    }

    static Served in(Path folder) {
        return new Served("lanner:embedded:" + folder, options -> options, LOOPBACK);
    }

    static String path(String queue) {
        return "/api/queues/" + encode(queue);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    String token() {
        assertThat(server.link()).contains("/#token=");
        return server.link().substring(server.link().indexOf('=') + 1);
    }

    Caller stranger() {
        return new Caller(server.url());
    }

    Caller withToken() {
        return stranger().with("Authorization", "Bearer " + token());
    }

    /** The first is an administrator. The password is the name and {@code -password}. */
    Caller addUser(String name) {
        owner.security().addUser(name, PasswordHash.of(name + "-password", 1), false);
        return as(name);
    }

    Caller as(String name) {
        return stranger().with("Authorization", basic(name, name + "-password"));
    }

    void grant(String user, String target, Right... rights) {
        owner.security().changeRights(How.ALLOW, user, Set.of(rights), target);
    }

    /** A queue with a name of its own, which retries at once. */
    String newQueue() {
        return create("q" + UUID.randomUUID().toString().substring(0, 8));
    }

    String create(String queue) {
        owner.admin().create(QueueName.parse(queue), QueueSettings.DEFAULT);
        return queue;
    }

    QueueStatus status(String queue) {
        return owner.admin().describe(QueueName.parse(queue));
    }

    int port() {
        return URI.create(server.url()).getPort();
    }

    /** Writes a request that an HTTP client would not, and leaves the socket open. */
    Socket write(String request) {
        try {
            var socket = new Socket(InetAddress.getLoopbackAddress(), port());
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(request.replace("\n", "\r\n").getBytes(UTF_8));
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The whole answer to a request that has no body. */
    String exchange(String head) {
        try (Socket socket = write(head + "\nConnection: close\n\n")) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.close();
        owner.close();
        connector.close();
    }
}
