package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.faults.Shop.Application;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.servers.Step;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Kills real processes at each step of two-phase commit. The Maven profile crash-matrix runs every case. */
class CrashMatrixIT {
    @TempDir
    Path folder;

    enum Victim {
        COORDINATOR,
        QUEUE_MANAGER,
        BOTH
    }

    static Stream<Arguments> cases() {
        if (!Boolean.getBoolean("crash-matrix")) {
            return Stream.of(
                    Arguments.of(Victim.COORDINATOR, Step.BETWEEN_COMMITS, Application.RECEIVES),
                    Arguments.of(Victim.QUEUE_MANAGER, Step.BETWEEN_COMMITS, Application.SENDS));
        }
        return Stream.of(Victim.values())
                .flatMap(victim -> Stream.of(Step.values())
                        .flatMap(step -> Stream.of(Application.values())
                                .map(application -> Arguments.of(victim, step, application))));
    }

    @ParameterizedTest(name = "{0} killed {1} in an application that {2}")
    @MethodSource("cases")
    void rowsAndMessagesAgreeAfterRecovery(Victim victim, Step step, Application application) throws Exception {
        boolean receives = application == Application.RECEIVES;
        boolean queueHadItsTurn = step.hasPassed(receives ? 0 : 1);
        boolean queueInDoubt = step.leavesInDoubt(receives ? 0 : 1);
        boolean commits = step.decided || (victim == Victim.QUEUE_MANAGER && queueHadItsTurn);

        try (var server = new ServerProcess(folder);
                var factory = new LannerConnectionFactory(server.url());
                var shop = new ShopProcess(folder, server.url() + "&timeout=3s")) {
            if (receives) {
                send(factory);
            }
            assertThat(shop.ask(application + " " + step)).isEqualTo("stopped");
            assertThat(branches(factory)).as("in doubt at the stop").isEqualTo(queueInDoubt ? 1 : 0);
            assertThat(shop.logEntries()).as("logged at the stop").hasSize(step.decided ? 1 : 0);

            if (victim != Victim.COORDINATOR) {
                server.kill();
            }
            if (victim == Victim.QUEUE_MANAGER) {
                assertThat(shop.ask("go on")).isEqualTo(commits ? "committed" : "rolled back");
            } else {
                shop.kill();
                shop.start();
            }
            if (victim != Victim.COORDINATOR) {
                // A scan that cannot reach the queue manager must not take its branch for finished.
                assertThat(shop.ask("recover")).startsWith("rows:");
                server.start();
            }
            String database = shop.ask("recover");

            assertThat(database)
                    .as(shop.errors())
                    .isEqualTo("rows: " + (commits ? Shop.ORDER : null) + ", in doubt: 0");
            assertThat(branches(factory)).as(shop.errors()).isZero();
            assertThat(shop.logEntries()).as(shop.errors()).isEmpty();
            assertThat(drain(factory)).isEqualTo(commits == receives ? List.of() : List.of(Shop.ORDER));
        }
    }

    private static int branches(LannerConnectionFactory factory) throws XAException {
        return factory.recoveryResource().recover(XAResource.TMSTARTRSCAN).length;
    }

    private static void send(LannerConnectionFactory factory) {
        try (JMSContext context = factory.createContext()) {
            context.createProducer().send(context.createQueue("orders"), Shop.ORDER);
        }
    }

    private static List<String> drain(LannerConnectionFactory factory) {
        try (JMSContext context = factory.createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("orders"));
            List<String> texts = new ArrayList<>();
            for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                texts.add(text);
            }
            return texts;
        }
    }
}
