package dev.lanner.faults.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code -Dseed=N} replays one run, and {@code -Dtrace} prints its frames. {@code -Dcrashes=N} says how long to go on. */
class SimulationTest {
    private static final long USUAL_CRASHES = 8_000;

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void promisesHoldThroughEveryFault() {
        long crashes = Long.getLong("crashes", Long.getLong("seed") == null ? USUAL_CRASHES : 0);
        Tally tally = Simulation.runFrom(Long.getLong("seed", 1), crashes);
        System.out.println(tally);
        if (crashes >= USUAL_CRASHES) {
            assertThat(tally.faults).containsOnlyKeys(Storm.Fault.values());
            assertThat(tally.outcomes)
                    .containsKeys(
                            "UNKNOWN",
                            "FAILED",
                            "EXPIRED",
                            "REJECTED",
                            "TOO_MANY_ATTEMPTS",
                            "QUEUE_PURGED",
                            "QUEUE_DELETED",
                            "BAD_DESTINATION",
                            "REACH_TIMEOUT",
                            "RECEIVED",
                            "branch joined",
                            "branch forced",
                            "backup restored",
                            "reply received",
                            "publication received",
                            "damage refused");
        }
    }

    @Test
    void seedReplaysItsRunExactly() {
        for (long seed = 1; seed <= 8; seed++) {
            assertThat(Simulation.run(seed, new Tally()))
                    .as("seed %d", seed)
                    .isEqualTo(Simulation.run(seed, new Tally()));
        }
    }
}
