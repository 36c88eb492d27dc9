package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.lanner.faults.processes.WorkloadProcess.Pace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The Maven profile soak runs this, on Linux. */
@EnabledIfSystemProperty(named = "soak.minutes", matches = "\\d+")
class SoakIT {
    private static final int READINGS_MAX = 60;

    /** Each reading starts a JVM and a full collection for each process, which would swamp a short run. */
    private static final int READINGS_A_MINUTE = 4;

    private record Subject(String name, long pid, Path folder, List<Map<Gauge, Long>> readings) {
        Subject(String name, long pid, Path folder) {
            this(name, pid, folder, new ArrayList<>());
        }

        void read(Duration elapsed) throws IOException, InterruptedException {
            Map<Gauge, Long> reading = new EnumMap<>(Gauge.class);
            for (Gauge gauge : Gauge.values()) {
                reading.put(gauge, gauge.read(pid, folder));
            }
            readings.add(reading);
            System.out.printf("%5d s %-6s %s%n", elapsed.toSeconds(), name, reading);
        }

        long median(Gauge gauge, int quarter) {
            int size = readings.size() / 4;
            return readings.subList((quarter - 1) * size, quarter * size).stream()
                    .map(reading -> reading.get(gauge))
                    .sorted()
                    .toList()
                    .get(size / 2);
        }
    }

    /** The first quarter warms up, and the last is compared with the second. */
    @Test
    @Timeout(value = 30, unit = TimeUnit.DAYS) // Each wait has its own bound.
    void nothingGrowsAndNothingIsLostUnderASteadyMixedLoad(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws Exception {
        Duration length = Duration.ofMinutes(Long.getLong("soak.minutes"));
        long readings = Math.min(READINGS_MAX, length.toMinutes() * READINGS_A_MINUTE);
        Duration interval = length.dividedBy(readings);
        var pace = new Pace(Duration.ofMillis(100), Duration.ofSeconds(45), Duration.ofSeconds(30));
        try (var rig = new Rig(folder, pace, name -> "-Xms64m -XX:+AlwaysPreTouch")) {
            List<Subject> subjects = List.of(
                    new Subject("shop", rig.shop.pid(), rig.shop.data),
                    new Subject("hq", rig.hq.pid(), rig.hq.data),
                    new Subject("client", rig.client.pid(), rig.client.folder.resolve("log")));
            rig.awaitProgress(Flow.XA);
            long startNanos = System.nanoTime();
            for (int reading = 1; reading <= readings; reading++) {
                Duration due = interval.multipliedBy(reading);
                TimeUnit.NANOSECONDS.sleep(startNanos + due.toNanos() - System.nanoTime());
                rig.awaitProgress();
                for (Subject subject : subjects) {
                    subject.read(due);
                }
            }
            rig.finish();

            assertSoftly(softly -> {
                for (Subject subject : subjects) {
                    for (Gauge gauge : Gauge.values()) {
                        softly.assertThat(subject.median(gauge, 4))
                                .as("%s of %s", gauge, subject.name())
                                .isLessThanOrEqualTo(subject.median(gauge, 2) + gauge.allowance);
                    }
                }
            });
            assertThat(rig.ledger.troubles()).isEmpty();
        }
    }
}
