package dev.lanner.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.servers.Shop.Application;
import dev.lanner.servers.Shop.Unfinished;
import dev.lanner.servers.app.crash.Receiver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Two WildFly servers on one queue and one PostgreSQL. The Maven profile postgresql runs it. */
@EnabledIfSystemProperty(named = "postgresql", matches = "true")
@EnabledIfSystemProperty(named = "lanner.server", matches = "wildfly")
class TwoServersIT {
    @Test
    void survivorCarriesOnAndLeavesPreparedWorkToItsOwner() throws IOException {
        Path folder = Folders.emptied(SharedServer.folder("two-servers"));
        try (var postgreSql = new PostgreSql(folder.resolve("postgresql.log"));
                var remote = new QueueManagerProcess(folder.resolve("queue-manager"))) {
            remote.start();
            try (Shop victim = shop(folder.resolve("victim"), postgreSql, remote);
                    Shop survivor = shop(folder.resolve("survivor"), postgreSql, remote)) {
                victim.createQueue();
                victim.run(Application.RECEIVES);
                victim.createTable();
                victim.stopAtEveryStep();
                survivor.run(Application.RECEIVES);
                List<String> rows = new ArrayList<>();
                for (int order = 0; order < 100; order++) {
                    if (order == 50) {
                        // An order caught in the victim's commit would make the counts below a matter of luck.
                        awaitRows(survivor, rows, Step.AFTER_COMMITS.name());
                        Shop.patiently().until(() -> victim.unfinished().equals(new Unfinished(3, 3, 3)));
                        victim.server.kill();
                    }
                    survivor.queueManager().send(Shop.QUEUE, "order " + order, Shop.QUEUE);
                    rows.add("order " + order + Receiver.UNSTOPPED);
                }

                awaitRows(survivor, rows, Step.AFTER_COMMITS.name(), Step.BEFORE_PREPARES + Receiver.UNSTOPPED);
                long scans = postgreSql.recoveryScans();
                Shop.patiently().until(() -> postgreSql.recoveryScans() >= scans + 4);
                assertThat(survivor.unfinished()).isEqualTo(new Unfinished(3, 3, 0));

                victim.server.start();
                victim.awaitEmptyQueue();
                victim.awaitRecovery();
                survivor.awaitRecovery();
                for (Step step : Step.values()) {
                    rows.add(step + (step.decided ? "" : Receiver.UNSTOPPED));
                }
                assertThat(survivor.rows()).containsExactlyInAnyOrderElementsOf(rows);
            }
        }
    }

    private static void awaitRows(Shop shop, List<String> orders, String... steps) {
        List<String> rows = new ArrayList<>(orders);
        rows.addAll(List.of(steps));
        Shop.patiently().untilAsserted(() -> assertThat(shop.rows()).containsExactlyInAnyOrderElementsOf(rows));
    }

    private static Shop shop(Path folder, PostgreSql postgreSql, QueueManagerProcess remote) throws IOException {
        return new Shop(
                AppServer.install("wildfly", folder), postgreSql.database(), remote.url(), "--url", remote.url());
    }
}
