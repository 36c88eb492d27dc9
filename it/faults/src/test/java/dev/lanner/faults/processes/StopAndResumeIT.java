package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.QueueName;
import dev.lanner.faults.processes.WorkloadProcess.Pace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The Maven profile stops runs this. Its lengths lie around the timeouts: 10 s for a recall, 20 s for a call here, 30 s
 * for a silent link, 60 s for a transaction, and 5 minutes for the memory of a lost client.
 */
@EnabledIfSystemProperty(named = "stops.seconds", matches = "[\\d,]+")
class StopAndResumeIT {
    private static final int UNNOTICED_SECONDS = 3;
    private static final int CALL_SECONDS = 20;
    private static final int SILENCE_SECONDS = 30;
    private static final int SLACK_SECONDS = 10;

    @ParameterizedTest
    @ValueSource(strings = {"shop", "hq", "client"})
    @Timeout(value = 1, unit = TimeUnit.DAYS) // Each wait has its own bound.
    void workGoesOnWithNothingLostOrDoubled(String victim, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws Exception {
        var pace = new Pace(Duration.ofMillis(250), Duration.ofSeconds(1), Duration.ofSeconds(CALL_SECONDS));
        try (var rig = new Rig(folder, pace, name -> Rig.QUICK_START)) {
            long pid = switch (victim) {
                case "shop" -> rig.shop.pid();
                case "hq" -> rig.hq.pid();
                default -> rig.client.pid();
            };
            rig.awaitProgress();
            for (String length : System.getProperty("stops.seconds").split(",", -1)) {
                int seconds = Integer.parseInt(length);
                int troubles = rig.ledger.count(Event.TROUBLE);
                signal("STOP", pid);
                TimeUnit.SECONDS.sleep(seconds);
                if (!victim.equals("client") && seconds >= CALL_SECONDS + SLACK_SECONDS) {
                    assertThat(rig.ledger.count(Event.TROUBLE))
                            .as("calls that gave up")
                            .isGreaterThan(troubles);
                }
                if (victim.equals("client") && seconds >= SILENCE_SECONDS + SLACK_SECONDS) {
                    Rig.administer(
                            rig.hq,
                            client -> assertThat(client.admin().describe(QueueName.parse(Flow.OUTBOUND.queue())))
                                    .matches(queue -> queue.consumers() == 0 && queue.held() == 0));
                }
                signal("CONT", pid);
                rig.awaitProgress();
                rig.awaitProgress();
                System.out.printf("%s stopped for %d s: %s%n", victim, seconds, rig.ledger);
                if (seconds <= UNNOTICED_SECONDS) {
                    assertThat(rig.ledger.count(Event.TROUBLE))
                            .as("%s", rig.ledger.troubles())
                            .isEqualTo(troubles);
                }
            }
            rig.finish();
            assertThat(rig.shop.log() + rig.hq.log()).doesNotContain("SEVERE");
        }
    }

    private static void signal(String name, long pid) throws IOException, InterruptedException {
        Shell.run("sh", "-c", "kill -" + name + " " + pid);
    }
}
