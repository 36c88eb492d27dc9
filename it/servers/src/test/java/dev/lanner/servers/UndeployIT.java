package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.ConnectException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Last, because it leaves the shared server without Lanner. */
@Order(Integer.MAX_VALUE)
@ExtendWith(ArquillianExtension.class)
class UndeployIT {
    /** By its name or its code. The server names some of its own threads after paths, which may have the word too. */
    private static final Pattern OF_LANNER = Pattern.compile("^\"lanner-|\\sat \\S*dev\\.lanner\\.");

    @Test
    void undeployedAdapterClosesItsHttpPortAndLeavesNoThread() throws Exception {
        var port = new HttpPort();
        assertThat(port.call("/metrics", null)).contains("lanner_");

        server.undeployAdapter();

        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThatThrownBy(() -> port.call("/health", null)).isInstanceOf(ConnectException.class);
            assertThat(server.diagnose("Thread.print").split("\\R\\R")).noneMatch(OF_LANNER.asPredicate());
        });
    }
}
