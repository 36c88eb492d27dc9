package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.queueManager;
import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.servers.app.Defined;
import dev.lanner.servers.app.Echo;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
class RedeployIT {
    @Test
    void twentyRedeploysLeaveNoThreadOrClassLoader() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "again", "again-replies");
        WebArchive war = Wars.echo("again", "destination=again").addClass(Defined.class);
        int threadsBefore = 0;

        for (int round = 0; round <= 20; round++) {
            try (var deployed = Wars.deploy(server, war)) {
                queueManager.send("again", "round " + round, "again-replies");
                assertThat(queueManager.receive("again-replies")).isEqualTo("round " + round);
                if (round == 0) {
                    assertThat(loadersOfTheApplication()).isPositive();
                }
            }
            if (round == 0) {
                threadsBefore = lannerThreads().size();
            }
        }

        assertThat(threadsBefore).isPositive();
        assertThat(queueManager.status("again").consumers()).isZero();
        int threadsAllowed = threadsBefore;
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(lannerThreads()).hasSizeLessThanOrEqualTo(threadsAllowed);
            assertThat(loadersOfTheApplication()).isZero();
        });
    }

    /** The histogram comes after a full collection, and has a line for each loader's copy of a class. */
    private static long loadersOfTheApplication() throws IOException {
        return server.diagnose("GC.class_histogram")
                .lines()
                .filter(line -> line.contains(Echo.Marker.class.getName()))
                .count();
    }

    /** Lanner's own threads, and those of the server that run its code. */
    private static List<String> lannerThreads() throws IOException {
        return Arrays.stream(server.diagnose("Thread.print").split("\\R\\R"))
                .filter(thread -> thread.contains("lanner"))
                .toList();
    }
}
