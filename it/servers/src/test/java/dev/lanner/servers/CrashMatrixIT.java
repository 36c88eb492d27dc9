package dev.lanner.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.servers.Shop.Application;
import dev.lanner.servers.app.crash.Receiver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each case kills real processes while six transactions stand at the six steps of two-phase commit. The Maven profile
 * crash-matrix runs every case. A case hands its running server to the next, unless it fails. The adapter logs
 * in as shop, over TLS if the queue manager is remote, and has to recover what applications did as ann.
 */
class CrashMatrixIT {
    private static QueueManagerProcess remote;
    private static Shop shop;
    private static boolean reusable;
    private static int installations;

    enum Victim {
        SERVER,
        QUEUE_MANAGER,
        /** The server comes back first, so its recovery cannot reach the queue manager, and then lacks its right. */
        BOTH,
        SERVER_WITH_EMBEDDED_QUEUE_MANAGER
    }

    static Stream<Arguments> cases() {
        boolean wildFly = SharedServer.KIND.equals("wildfly");
        if (!Boolean.getBoolean("crash-matrix")) {
            // Payara takes over a minute to get over the loss of a queue manager.
            return Stream.of(
                    Arguments.of(Victim.SERVER, Application.RECEIVES),
                    Arguments.of(wildFly ? Victim.QUEUE_MANAGER : Victim.SERVER, Application.SENDS));
        }
        return Stream.of(Victim.values())
                .flatMap(victim -> Stream.of(Application.values())
                        .filter(application -> wildFly || application != Application.SENDS_BY_ITS_OWN_FACTORY)
                        .map(application -> Arguments.of(victim, application)));
    }

    @ParameterizedTest(name = "{0} killed in an application that {1}")
    @MethodSource("cases")
    void rowsAndMessagesAgreeAfterRecovery(Victim victim, Application application) throws IOException {
        prepare(victim == Victim.SERVER_WITH_EMBEDDED_QUEUE_MANAGER, application);
        shop.stopAtEveryStep();

        switch (victim) {
            case SERVER, SERVER_WITH_EMBEDDED_QUEUE_MANAGER -> {
                shop.server.kill();
                shop.server.start();
            }
            case QUEUE_MANAGER -> {
                remote.kill();
                shop.release();
                remote.start();
            }
            case BOTH -> {
                shop.server.kill();
                changeRightToRecover(How.DENY);
                remote.kill();
                shop.server.start();
                shop.awaitFirstRecoveryAttempt();
                remote.start();
                Shop.patiently().until(() -> shop.server.log().contains("does not have the right 'recover'"));
                changeRightToRecover(How.ALLOW);
            }
        }
        shop.awaitNothingInDoubt();

        List<String> rows = new ArrayList<>();
        for (Step step : Step.values()) {
            if (step.decided || (victim == Victim.QUEUE_MANAGER && step.hasPassed(application.queue))) {
                rows.add(step.name());
            } else if (application == Application.RECEIVES) {
                rows.add(step + Receiver.UNSTOPPED);
            }
        }
        if (application != Application.RECEIVES) {
            assertThat(shop.queueManager().drain(Shop.QUEUE)).containsExactlyInAnyOrderElementsOf(rows);
        }
        shop.awaitEmptyQueue();
        shop.awaitNothingInDoubt(); // A redelivery's commit reaches the queue before the database.
        assertThat(shop.rows()).containsExactlyInAnyOrderElementsOf(rows);

        if (victim == Victim.QUEUE_MANAGER && shop.server instanceof Payara) {
            // Payara finishes a failed commit as it runs, but keeps the log's record of it until it next starts.
            shop.server.stop();
            shop.server.start();
        }
        shop.awaitRecovery();
        assertThat(shop.rows()).containsExactlyInAnyOrderElementsOf(rows);
        shop.awaitEmptyQueue();
        shop.sql("delete from orders");
        reusable = true;
    }

    @AfterAll
    static void stop() {
        if (shop != null) {
            shop.close();
        }
        if (remote != null) {
            remote.close();
        }
        shop = null;
        remote = null;
    }

    private static void changeRightToRecover(How how) {
        shop.queueManager()
                .secure(security -> security.changeRights(how, "shop", Set.of(Right.RECOVER), Grant.MACHINE));
    }

    private static void prepare(boolean embedded, Application application) throws IOException {
        boolean fits = reusable && embedded == (remote == null);
        reusable = false;
        if (fits) {
            shop.run(application);
            return;
        }
        stop();
        String name = "crash-" + ++installations;
        AppServer server = AppServer.install(SharedServer.KIND, SharedServer.folder(name));
        Database database = Database.derby(server);
        if (embedded) {
            String port = String.valueOf(Ports.free());
            shop = new Shop(server, database, "lanner://localhost:" + port, Outside.asShop(server, "--port", port));
            shop.queueManager().addUsers();
        } else {
            remote = new QueueManagerProcess(server.folder().resolve("queue-manager"));
            remote.start();
            try (var outside = new Outside(remote.url())) {
                outside.addUsers();
            }
            shop = new Shop(
                    server, database, remote.url(), Outside.asShop(server, "--url", remote.url() + "&timeout=3s"));
        }
        shop.createQueue();
        shop.run(application);
        shop.createTable();
    }
}
