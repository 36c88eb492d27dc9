package dev.lanner.faults.processes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.faults.Jar;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The Maven profile cluster-faults runs this. The seed repeats the order of the faults, but not where each lands. */
@EnabledIfSystemProperty(named = "cluster.rounds", matches = "\\d+")
class ClusterStormIT {
    /** The namespace of process ids ends every server with the storm, even one that is paused. */
    private static final List<String> UNSHARE = List.of("unshare", "--net", "--pid", "--mount-proc", "--kill-child");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    @Timeout(value = 30, unit = TimeUnit.DAYS) // Each wait has its own bound.
    void nothingIsLostOrDoubledThroughKillsPausesPartitionsAndWipedDisks() throws Exception {
        storm(Integer.getInteger("cluster.rounds"), false);
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void memberThatWasLongAwayCatchesUpInASmallHeap() throws Exception {
        storm(0, true);
    }

    private void storm(int rounds, boolean longAbsence) throws Exception {
        long seed = Long.getLong("cluster.seed", System.nanoTime());
        System.out.println("-Dcluster.seed=" + seed);
        ProcessBuilder builder = Jar.java(
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData", // Its file is named by the process id, which is 1 in the namespace.
                "-classpath",
                System.getProperty("java.class.path"),
                ClusterStorm.class.getName(),
                folder.toString(),
                String.valueOf(rounds),
                String.valueOf(seed),
                String.valueOf(longAbsence));
        builder.command().addAll(0, UNSHARE);

        Process storm = builder.start();
        try {
            storm.inputReader(UTF_8).lines().forEach(System.out::println);
            assertThat(storm.waitFor())
                    .as("the exit code, with the logs in %s", folder)
                    .isZero();
        } finally {
            storm.destroyForcibly();
        }
    }
}
