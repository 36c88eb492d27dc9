package dev.lanner.jms;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Response;
import jakarta.jms.JMSRuntimeException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LannerConnectionFactoryTest {
    @Test
    void isASerializableBeanThatKeepsItsPasswordToItself() throws Exception {
        var factory = new LannerConnectionFactory();
        assertThat(factory.getUrl()).isEqualTo("lanner://localhost:18010");
        factory.setUrl("lanner:memory:a");
        factory.setUserName("ann");
        factory.setPassword("sesame");
        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(factory);
        var copy = (LannerConnectionFactory)
                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(copy.getUrl()).isEqualTo("lanner:memory:a");
        assertThat(copy.getUserName()).isEqualTo("ann");
        assertThat(bytes.toString(ISO_8859_1)).contains("ann").doesNotContain("sesame");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lanner:hq", "lanner:memory:a?allowedClasses=a.*.b"})
    void badUrlFailsWhenItIsSet(String url) {
        assertThatThrownBy(() -> new LannerConnectionFactory(url))
                .isInstanceOf(JMSRuntimeException.class)
                .hasFieldOrPropertyWithValue("errorCode", "INVALID_URL");
    }

    @Test
    void embeddedUrlWithoutTheManagerNamesTheArtifact() {
        assertThatThrownBy(new LannerConnectionFactory("lanner:memory:a")::createConnection)
                .hasMessageContaining("dev.lanner:lanner-embedded");
    }

    @Test
    void firstConnectToADeadPortFailsWithoutRetrying() throws Exception {
        try (var bound = new Socket()) {
            bound.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)); // Ours, and not listening.
            String url = "lanner://127.0.0.1:" + bound.getLocalPort();
            assertThatThrownBy(new LannerConnectionFactory(url + "?timeout=10m")::createConnection)
                    .hasFieldOrPropertyWithValue("errorCode", "UNAVAILABLE")
                    .hasMessageContainingAll(url, "lanner server");
        }
    }

    @Test
    void peerThatSpeaksAnotherProtocolIsNamed() throws Exception {
        assertThat(connectToPeerThatSays(new byte[] {'H', 'T', 'T', 'P'}))
                .hasFieldOrPropertyWithValue("errorCode", "UNAVAILABLE")
                .hasMessageContaining("a frame claims");
    }

    @Test
    void dismissalKeepsItsCodeAndCause() throws Exception {
        var out = new Encoder(64);
        new Response.Dismissed(ErrorCode.UNSUPPORTED_VERSION, "Upgrade.").writeWithLength(out);
        assertThat(connectToPeerThatSays(out.toBytes()))
                .hasFieldOrPropertyWithValue("errorCode", "UNSUPPORTED_VERSION")
                .hasMessage("Upgrade.");
    }

    private static Throwable connectToPeerThatSays(byte[] answer) throws Exception {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var factory = new LannerConnectionFactory("lanner://127.0.0.1:" + server.getLocalPort());
            var failure = CompletableFuture.supplyAsync(() -> catchThrowable(factory::createConnection));
            try (Socket peer = server.accept()) {
                var in = new DataInputStream(peer.getInputStream());
                in.readFully(new byte[in.readInt()]);
                peer.setTcpNoDelay(true);
                for (byte each : answer) {
                    peer.getOutputStream().write(each);
                }
                peer.shutdownOutput();
                return failure.get();
            }
        }
    }
}
