package dev.lanner.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class ConnectorTest {
    @Test
    void aSlowLoginIsNotBlamedOnAMissingServer() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var connector = new Connector(
                        LannerUrl.parse("lanner://localhost:" + silent.getLocalPort() + "?timeout=500ms"))) {
            assertThatThrownBy(connector::connect)
                    .hasMessageContaining("the login did not finish (no answer within 500 ms)")
                    .hasMessageNotContaining("Start one");
        }
    }
}
