package dev.lanner.faults.processes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The Maven profile kills runs this. The seed repeats the choice of victims, but not where each kill lands. */
@EnabledIfSystemProperty(named = "kills.count", matches = "\\d+")
class RandomKillIT {
    /** They run side by side, because each spends half its time waiting for a reconnect. */
    private static final int RIGS = 2;

    @Test
    @Timeout(value = 30, unit = TimeUnit.DAYS) // Each wait has its own bound.
    void rowsAndMessagesAgreeAfterKillsAtRandomMoments(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws Exception {
        long seed = Long.getLong("kills.seed", System.nanoTime());
        System.out.println("-Dkills.seed=" + seed);
        Map<String, Integer> kills = new ConcurrentSkipListMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(RIGS);
        try {
            var runs = new ExecutorCompletionService<Void>(threads);
            for (int rig = 0; rig < RIGS; rig++) {
                var killer = new Killer(new Random(seed + rig), kills);
                Path own = Files.createDirectory(folder.resolve("rig" + rig));
                runs.submit(() -> {
                    killer.run(own, Integer.getInteger("kills.count"));
                    return null;
                });
            }
            for (int rig = 0; rig < RIGS; rig++) {
                runs.take().get();
            }
        } finally {
            threads.shutdownNow();
            threads.awaitTermination(1, TimeUnit.MINUTES);
        }
        System.out.println("Kills: " + kills);
    }
}
