package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.tls.Identity;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client against a TLS proxy, which does what a sound queue manager would not. */
@SuppressWarnings("FutureReturnValueIgnored") // The proxy's threads end by failing.
class TlsPeerTest extends TlsFixture {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<AutoCloseable> sockets = new CopyOnWriteArrayList<>();
    private final List<SSLSocket> links = new CopyOnWriteArrayList<>();
    private volatile boolean deaf;

    @AfterEach
    void stopProxy() throws Exception {
        threads.shutdownNow();
        for (AutoCloseable socket : sockets) {
            socket.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"-2, expired at", "2, not valid until"})
    void certificateOutOfItsTimeIsRefusedEvenIfItIsTrustedItself(int day, String cause) throws Exception {
        Issued lapsed = MIDDLE.issue("CN=server", "localhost", "EC", day);
        String url = proxy(lapsed);
        assertTlsFails(() -> connect(url + trustingRoot()), "'CN=server'", cause);
        assertTlsFails(() -> connect(url + "?trust=" + file(lapsed.pem())), "'CN=server'", cause);
    }

    @Test
    void secondConnectionResumesTheSession() throws Exception {
        try (var connector = new Connector(LannerUrl.parse(proxy(SERVER) + trustingRoot()))) {
            connector.connect().close();
            connector.connect().close();
        }
        assertThat(links.get(1).getSession().getCreationTime())
                .isEqualTo(links.get(0).getSession().getCreationTime());
    }

    @Test
    void linkOutlivesAChangeOfKeys() throws Exception {
        try (var connector = new Connector(LannerUrl.parse(proxy(SERVER) + trustingRoot()));
                Client client = connector.connect()) {
            for (int i = 0; i < 5; i++) {
                links.get(0).startHandshake(); // In TLS 1.3 this asks the peer for new keys.
                assertThat(client.admin().machine()).isNotNull();
            }
            assertThat(links).hasSize(1);
        }
    }

    @Test
    void writeThatIsBlockedEndsWithTheTimeout() throws Exception {
        try (var factory =
                        new LannerConnectionFactory(proxy(SERVER) + trustingRoot() + "&createQueues=true&timeout=1s");
                JMSContext context = factory.createContext()) {
            var queue = context.createQueue("q");
            context.createProducer().send(queue, "opens the queue");
            deaf = true;
            assertThatThrownBy(() -> context.createProducer().send(queue, new byte[30 * 1024 * 1024]))
                    .hasMessageContaining("queue manager at lanners://");
        }
    }

    @Test
    void handshakeThatGetsNoAnswerEndsWithTheTimeout() throws Exception {
        try (var mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() ->
                            connect("lanners://localhost:" + mute.getLocalPort() + trustingRoot() + "&timeout=200ms"))
                    .hasMessageContaining("the TLS handshake did not end in time");
        }
    }

    private String proxy(Issued own) throws Exception {
        int port = LannerUrl.parse(manager.listen(Endpoint.loopback(0)))
                .servers()
                .get(0)
                .port();
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(
                new Identity(own.keys().getPrivate(), List.of(own.certificate(), MIDDLE.certificate())).keyManagers(),
                null,
                null);
        var server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        sockets.add(server);
        threads.submit(() -> {
            while (true) {
                Socket raw = server.accept();
                raw.setTcpNoDelay(true);
                var link = (SSLSocket) context.getSocketFactory().createSocket(raw, null, true);
                var behind = new Socket(InetAddress.getLoopbackAddress(), port);
                sockets.addAll(List.of(raw, behind));
                links.add(link);
                threads.submit(() -> copy(link, behind));
                threads.submit(() -> copy(behind, link));
            }
        });
        return "lanners://localhost:" + server.getLocalPort();
    }

    private Void copy(Socket from, Socket to) throws IOException {
        byte[] bytes = new byte[16 * 1024];
        for (int count; !deaf && (count = from.getInputStream().read(bytes)) >= 0; ) {
            to.getOutputStream().write(bytes, 0, count);
        }
        return null;
    }
}
