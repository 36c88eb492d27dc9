package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.ConnectException;
import java.time.Duration;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Last, because it leaves the shared server without Lanner. */
@Order(Integer.MAX_VALUE)
@ExtendWith(ArquillianExtension.class)
class UndeployIT {
    @Test
    void undeployedAdapterClosesItsHttpPortAndLeavesNoThread() throws Exception {
        var port = new HttpPort();
        assertThat(port.call("/metrics", null)).contains("lanner_");

        server.undeployAdapter();

        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThatThrownBy(() -> port.call("/health", null)).isInstanceOf(ConnectException.class);
            assertThat(server.diagnose("Thread.print").split("\\R\\R")).noneMatch(thread -> thread.contains("lanner"));
        });
    }
}
