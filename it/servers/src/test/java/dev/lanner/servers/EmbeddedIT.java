package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.queueManager;
import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.servers.app.OwnDatabase;
import dev.lanner.servers.app.Queues;
import java.util.Map;
import org.h2.Driver;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
class EmbeddedIT {
    @Test
    void storeIsInTheServersDataFolder() {
        assertThat(server.embeddedStore()).isNotEmptyDirectory();
    }

    @Test
    void commandLineReachesTheQueueManagerOverTls() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "typed");
        ProcessBuilder send = Child.jdk(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Project.JAR,
                "send",
                "typed",
                "two teas",
                "--url",
                queueManager.url);
        send.environment().putAll(Map.of("LANNER_USER", "ann", "LANNER_PASSWORD", Queues.PASSWORD));

        Child.run(send).orThrow();

        assertThat(queueManager.drain("typed")).containsExactly("two teas");
    }

    /** The server, the adapter and this application each have an H2. */
    @Test
    void applicationKeepsItsOwnH2() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "origins");
        WebArchive war = Wars.of("own-h2", OwnDatabase.class)
                .addAsLibrary(Project.locationOf(Driver.class).toFile())
                .addAsWebInfResource(
                        new StringAsset("<glassfish-web-app><class-loader delegate='false'/></glassfish-web-app>"),
                        "glassfish-web.xml");

        try (var deployed = Wars.deploy(server, war)) {
            server.get("/own-h2/");
        }

        assertThat(queueManager.receive("origins")).startsWith("true ").contains("WEB-INF/lib/h2-");
    }
}
