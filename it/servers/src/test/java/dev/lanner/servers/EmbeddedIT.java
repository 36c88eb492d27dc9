package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.queueManager;
import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.servers.app.OwnDatabase;
import dev.lanner.servers.app.Queues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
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

    /** The queue is in JNDI too, which alone would create it with no kind. */
    @Test
    void declarationsFileIsApplied() {
        assertThat(queueManager.status("declared").properties().kind()).isEqualTo(Kind.TRANSACTIONAL);
        queueManager.secure(security -> assertThat(security.grants("declared"))
                .contains(new Grant("declared", "auditors", Set.of(Right.PEEK), Set.of())));
    }

    @Test
    void explorerApiAndMetricsAreServed() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "posted");
        var port = new HttpPort();

        assertThat(port.call("/", null)).containsIgnoringCase("<html");
        assertThat(port.call("/webjars/uplot/dist/uPlot.min.css", null)).contains(".uplot");
        port.call("/api/queues/posted/messages", "{\"body\": \"two teas\"}");

        assertThat(port.call("/metrics", null)).contains("\"posted\"");
        assertThat(queueManager.drain("posted")).containsExactly("two teas");
    }

    @Test
    void adapterHasNoClassOrServiceUnderAnothersName() throws Exception {
        List<String> entries = new ArrayList<>();
        try (var rar = new ZipFile(Project.RAR.toFile())) {
            for (ZipEntry library : rar.stream()
                    .filter(entry -> entry.getName().endsWith(".jar"))
                    .toList()) {
                var jar = new ZipInputStream(rar.getInputStream(library));
                for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                    entries.add(entry.getName());
                }
            }
        }

        assertThat(entries).contains("dev/lanner/shaded/javalin/Javalin.class");
        assertThat(entries.stream().filter(name -> !name.endsWith("/")))
                .filteredOn(name -> !name.startsWith("META-INF/") || name.matches(".*\\.class|META-INF/services/.*"))
                .allMatch(name -> name.matches("dev/lanner/.*|META-INF/services/dev\\.lanner\\..*"));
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
