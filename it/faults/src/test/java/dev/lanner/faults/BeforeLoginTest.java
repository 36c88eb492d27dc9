package dev.lanner.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BeforeLoginTest extends TlsFixture {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void addressMayHave500LinksWaitingBesideThoseThatAreIn(boolean tls) throws IOException {
        String url = manager.listen(new Endpoint(Endpoint.LOOPBACK, 0, tls, null, null));
        List<Socket> waiting = new ArrayList<>();
        try (var connector = new Connector(LannerUrl.parse(url));
                Client in = connector.connect()) {
            while (waiting.size() < 500) {
                if (waiting.size() == 499) {
                    connect(url);
                }
                waiting.add(new Socket(
                        InetAddress.getLoopbackAddress(),
                        connector.url().servers().get(0).port()));
            }
            assertThatThrownBy(() -> connect(url))
                    .hasMessageContaining("500 links are waiting to log in, which is the limit for one address");
            assertThat(in.admin().machine()).isNotNull();

            waiting.get(0).close();
            await().ignoreExceptions().until(() -> connect(url).encrypted() == tls);
        } finally {
            for (Socket socket : waiting) {
                socket.close();
            }
        }
    }

    @Test
    void changesOfKeysCountTowardsTheLimitOfBytes() throws Exception {
        int port = LannerUrl.parse(serve(wholeFile(SERVER), null, null))
                .servers()
                .get(0)
                .port();
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, new TrustManager[] {Certificates.trusting(file(ROOT.pem()), null)}, null);
        try (var socket = (SSLSocket) context.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(30_000);
            socket.startHandshake();
            // Each asks for an answer, which would pile up unread. The link's 10 s would allow far more of them.
            for (int i = 0; i < 1_000; i++) {
                socket.startHandshake();
            }
            socket.getOutputStream().write(new byte[8_000]);
            assertThat(new String(socket.getInputStream().readNBytes(100), UTF_8))
                    .contains("more than 32768 bytes");
        }
    }

    @Test
    void longestLoginFits() {
        try (var connector = new Connector(LannerUrl.parse(manager.listen(Endpoint.loopback(0))));
                Client client =
                        connector.connect(new Login("\u4E00".repeat(64), "\u4E00".repeat(Login.PASSWORD_LENGTH_MAX)))) {
            assertThat(client.isConnected()).isTrue();
        }
    }
}
