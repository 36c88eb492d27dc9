package dev.lanner.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.servers.app.crash.Desk;
import dev.lanner.servers.app.crash.OwnFactory;
import dev.lanner.servers.app.crash.Receiver;
import dev.lanner.servers.app.crash.Sender;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.awaitility.core.ConditionFactory;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** A server whose application can hold a transaction at each step of two-phase commit, all at once. */
final class Shop implements AutoCloseable {
    static final String QUEUE = "orders";

    enum Application {
        /** A bean takes a message, then adds a row. */
        RECEIVES(0, "", Receiver.class),
        /** Adds a row, then sends a message through the set-up script's factory. */
        SENDS(1, "jms/lanner", Sender.class),
        SENDS_BY_ITS_OWN_FACTORY(1, OwnFactory.NAME, Sender.class, OwnFactory.class);

        /** Whether the queue is the first resource (0) or the second (1). */
        final int queue;

        private final String factory;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<Class<?>> classes;

        Application(int queue, String factory, Class<?>... classes) {
            this.queue = queue;
            this.factory = factory;
            this.classes = List.of(classes);
        }
    }

    final AppServer server;
    private final Database database;
    private final Outside queueManager;
    private Application application;

    /** Sets the server up with the user's script, and starts it. Recovery differs from a user's only in its pace. */
    Shop(AppServer server, Database database, String url, String... options) throws IOException {
        this.server = server;
        this.database = database;
        queueManager = new Outside(url);
        database.installIn(server);
        if (server instanceof Payara) {
            // Each stopped transaction takes a thread, and there would be five.
            Folders.replace(
                    server.configuration(), "<thread-pool name=\"http-thread-pool\"", "$0 max-thread-pool-size=\"20\"");
        }
        server.setUp(options).orThrow();
        server.jvmOptions.addAll(List.of(
                "-DRecoveryEnvironmentBean.periodicRecoveryPeriod=1",
                "-DRecoveryEnvironmentBean.recoveryBackoffPeriod=1",
                "-DJTAEnvironmentBean.orphanSafetyInterval=1000"));
        server.start();
    }

    /** Payara waits a minute before it repeats a call that failed. */
    static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(150)).pollInterval(Duration.ofMillis(200));
    }

    Outside queueManager() {
        return queueManager;
    }

    /** Makes this the server's only application. */
    void run(Application next) throws IOException {
        if (application != null) {
            server.undeploy("shop.war");
        }
        application = next;
        WebArchive war = Wars.of("shop", Desk.classes()).addClasses(next.classes.toArray(Class<?>[]::new));
        war.addAsWebInfResource(new StringAsset("""
                <jboss-deployment-structure><deployment><dependencies>
                    <module name="org.jboss.jboss-transaction-spi"/>
                    <module name="org.jboss.jts"/>
                </dependencies></deployment></jboss-deployment-structure>"""), "jboss-deployment-structure.xml");
        server.deploy(Wars.export(war));
    }

    /** Starts a transaction for each step, with the step's name as its text, and checks that it stops right there. */
    void stopAtEveryStep() throws IOException {
        int inQueue = 0;
        int inDatabase = 0;
        int logged = 0;
        for (Step step : Step.values()) {
            desk("stop", step.name());
            if (application == Application.RECEIVES) {
                queueManager.send(QUEUE, step.name(), QUEUE);
            } else {
                // The answer may never come. The rows and messages tell what became of the request.
                String request = "/shop/send?text=" + step + "&factory=" + application.factory;
                new Thread(new FutureTask<>(() -> server.get(request))).start();
            }
            patiently()
                    .alias(step + " is reached")
                    .until(() -> desk("state", step.name()).equals("stopped"));

            inQueue += step.leavesInDoubt(application.queue) ? 1 : 0;
            inDatabase += step.leavesInDoubt(1 - application.queue) ? 1 : 0;
            logged += step.decided || server instanceof Payara ? 1 : 0; // Payara opens its record at the start.
            assertThat(unfinished()).as("at %s", step).isEqualTo(new Unfinished(inQueue, inDatabase, logged));
        }
    }

    /** Returns when each transaction has ended, or the server has put off its next try. */
    void release() throws IOException {
        desk("release", "");
        for (Step step : Step.values()) {
            patiently()
                    .untilAsserted(() -> assertThat(desk("state", step.name()))
                            .as(step.name())
                            .isIn("ended", "retrying"));
        }
    }

    /** The branches in doubt in the queue manager and the database, and the transactions in the server's log. */
    record Unfinished(int inQueue, int inDatabase, int logged) {}

    Unfinished unfinished() throws IOException {
        return new Unfinished(
                queueManager.branches().size(),
                Integer.parseInt(sql(database.inDoubt())),
                Integer.parseInt(desk("log", "")));
    }

    void awaitNothingInDoubt() {
        patiently().untilAsserted(() -> {
            Unfinished left = unfinished();
            assertThat(left).isEqualTo(new Unfinished(0, 0, left.logged()));
        });
    }

    /** Also waits until the server's log is empty. */
    void awaitRecovery() {
        patiently().untilAsserted(() -> assertThat(unfinished()).isEqualTo(new Unfinished(0, 0, 0)));
    }

    /** Returns when recovery has done what it can while the queue manager is away. */
    void awaitFirstRecoveryAttempt() {
        if (server instanceof Payara) {
            patiently().until(() -> server.log().contains("recovery is waiting for the queue manager"));
        } else {
            patiently().untilAsserted(() -> assertThat(sql(database.inDoubt())).isEqualTo("0"));
        }
    }

    void createQueue() {
        queueManager.create(QueueSettings.DEFAULT, QUEUE);
    }

    void awaitEmptyQueue() {
        patiently()
                .untilAsserted(
                        () -> assertThat(queueManager.status(QUEUE).messages()).isZero());
    }

    List<String> rows() throws IOException {
        return sql("select text from orders").lines().toList();
    }

    void createTable() throws IOException {
        sql("create table orders (text varchar(99))");
    }

    String sql(String statement) throws IOException {
        return desk("sql", statement);
    }

    @Override
    public void close() {
        server.close();
        queueManager.close();
    }

    private String desk(String command, String text) throws IOException {
        return server.get("/shop/desk/" + command + "?text=" + URLEncoder.encode(text, UTF_8));
    }
}
