package dev.lanner.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.servers.app.Defined;
import dev.lanner.servers.app.Queues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** A second server, set up twice, for a remote queue manager with TLS and a login, and not as the default provider. */
@ExtendWith(ArquillianExtension.class)
class RemoteIT {
    private static final String OPTIONS = "&timeout=2s&allowedClasses=com.acme.Order$Line,com.acme.*";
    private static final Pattern NODE_ID =
            Pattern.compile("node-identifier=\".*?\"|name=\"xa-servername\" value=\".*?\"");

    private static QueueManagerProcess process;
    private static Outside queueManager;
    private static AppServer server;
    private static String firstNodeId;
    private static String firstOutput;
    private static String firstConfiguration;

    @BeforeAll
    static void start() throws IOException {
        process = new QueueManagerProcess(Folders.emptied(SharedServer.folder("queue-manager")));
        process.start();
        queueManager = new Outside(process.url());
        queueManager.addUsers();
        server = AppServer.install(SharedServer.KIND, SharedServer.folder("remote"));
        Path rar = Files.copy(Project.RAR, server.folder().resolve("it's a $copy & more.rar"));

        Path decision =
                server.folder().resolve("data/tx-object-store/ShadowNoFileLockStore/defaultStore/StateManager/1");
        Files.createDirectories(decision.getParent());
        Files.createFile(decision);

        firstOutput = server.setUp(Outside.asShop(
                        server, "--url", process.url() + OPTIONS, "--rar", rar.toString(), "--queue", "first"))
                .orThrow();
        firstNodeId = nodeId(server);
        firstConfiguration = Files.readString(server.configuration());
        Files.delete(decision);
        server.setUp("--queue", "first", "--queue", "second").orThrow();
        server.start();
    }

    @AfterEach
    void noLocalStoreOrPasswordHasAppeared() throws IOException {
        if (!process.isRunning()) {
            process.start(); // A failed test must not fail the next.
        }
        assertThat(server.embeddedStore()).doesNotExist();
        assertThat(server.log() + Files.readString(server.configuration())).doesNotContain(Queues.PASSWORD);
    }

    @AfterAll
    static void stop() {
        server.close();
        queueManager.close();
        process.close();
    }

    @Test
    void secondRunOfTheScriptKeepsTheUrlAndTheNodeId() throws IOException {
        assertThat(server.configuration()).content().contains(process.url() + OPTIONS.replace("&", "&amp;"));
        assertThat(nodeId(server)).isEqualTo(firstNodeId).isNotEqualTo(nodeId(SharedServer.server));
    }

    @Test
    @EnabledIfSystemProperty(named = "lanner.server", matches = "wildfly")
    void scriptChoosesTheJournalOnlyWhenTheFileStoreHoldsNoDecision() {
        assertThat(firstOutput).contains("It holds unfinished transactions");
        assertThat(firstConfiguration).doesNotContain("<use-journal-store");
        assertThat(server.configuration()).content().contains("<use-journal-store");
    }

    @Test
    void scriptRefusesARunningServer() throws IOException {
        String before = Files.readString(server.configuration());

        Child.Result result = server.setUp("--default");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.output()).contains("stop it first");
        assertThat(server.configuration()).hasContent(before);
    }

    @Test
    void definitionsUseTheConfiguredQueueManagerAlsoAfterACrash() throws Exception {
        try (var deployed = Wars.deploy(server, Wars.of("defined", Defined.class))) {
            assertThat(server.get("/defined/?deployed")).isEqualTo("sent");
            assertThat(queueManager.receive("defined")).isEqualTo("deployed");

            server.kill();
            server.start();

            assertThat(server.get("/defined/?restarted")).isEqualTo("sent");
            assertThat(queueManager.receive("defined")).isEqualTo("restarted");
        }
    }

    @Test
    void poolOfOneGetsOverAnOutage() throws Exception {
        try (var deployed = Wars.deploy(server, Wars.of("defined", Defined.class))) {
            assertThat(server.get("/defined/?before")).isEqualTo("sent");

            process.kill();
            assertThat(server.get("/defined/?during")).contains("Exception");
            process.start();

            await().until(() -> server.get("/defined/?after").equals("sent"));
            assertThat(queueManager.receive("defined")).isEqualTo("before");
            assertThat(queueManager.receive("defined")).isEqualTo("after");
        }
    }

    @Test
    void beanDeployedWhileTheQueueManagerIsDownStartsByItself() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "patient", "patient-replies");
        process.kill();

        try (var deployed = Wars.deploy(server, Wars.echo("patient", "destination=patient"))) {
            await().until(() -> server.log().contains("on the queue 'patient' is waiting"));
            for (String text : new String[] {"first start", "restart"}) {
                process.kill();
                process.start();
                queueManager.send("patient", text, "patient-replies");
                assertThat(queueManager.receive("patient-replies")).isEqualTo(text);
            }
        }
    }

    @Test
    void beanWhoseRightIsRevokedSaysSoAndResumes() throws Exception {
        queueManager.create(QueueSettings.DEFAULT, "guarded", "guarded-replies");
        WebArchive war = Wars.echo("guarded", "destination=guarded", "userName=ann", "password=" + Queues.PASSWORD);

        try (var deployed = Wars.deploy(server, war)) {
            queueManager.secure(security -> security.changeRights(How.DENY, "ann", Set.of(Right.RECEIVE), "guarded"));
            queueManager.send("guarded", "order", "guarded-replies");
            await().until(() -> server.log().contains("'ann' does not have the right 'receive' on 'guarded'"));
            queueManager.secure(security -> security.changeRights(How.ALLOW, "ann", Set.of(Right.RECEIVE), "guarded"));

            assertThat(queueManager.receive("guarded-replies")).isEqualTo("order");
        }
    }

    private static String nodeId(AppServer of) throws IOException {
        return NODE_ID.matcher(Files.readString(of.configuration()))
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElseThrow();
    }
}
