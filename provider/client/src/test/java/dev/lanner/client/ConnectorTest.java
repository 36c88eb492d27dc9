package dev.lanner.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ConnectorTest {
    @Test
    void leaderThatIsDeposedDuringTheLoginIsAskedWhy() throws Exception {
        try (var member = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var answered = CompletableFuture.runAsync(() -> {
                answerOnce(member, new Response.Pulse());
                answerOnce(member, new Response.Dismissed(ErrorCode.UNAVAILABLE, "The cluster has no majority."));
            });

            assertThatThrownBy(new Connector(LannerUrl.parse("lanner://127.0.0.1:" + member.getLocalPort()))::connect)
                    .hasMessageContaining("The cluster has no majority.");
            answered.join();
        }
    }

    @Test
    void aSlowLoginIsNotBlamedOnAMissingServer() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var connector = new Connector(
                        LannerUrl.parse("lanner://localhost:" + silent.getLocalPort() + "?timeout=500ms"))) {
            assertThatThrownBy(connector::connect)
                    .hasMessageContaining("the login did not finish (no answer within 500 ms)")
                    .hasMessageNotContaining("start one");
        }
    }

    private static void answerOnce(ServerSocket server, Response answer) {
        try (Socket link = server.accept()) {
            var out = new Encoder(64);
            answer.writeWithLength(out);
            link.getOutputStream().write(out.toBytes());
            link.shutdownOutput();
            link.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
