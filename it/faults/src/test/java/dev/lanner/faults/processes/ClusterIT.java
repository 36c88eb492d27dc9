package dev.lanner.faults.processes;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The few rounds of {@link ClusterStorm} that every build runs. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no SIGSTOP")
class ClusterIT {
    @Test
    void nothingIsLostOrDoubledWhenTheLeaderIsKilledPausedAndWiped(
            @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        try (var cluster = new Cluster(folder, Collections.nCopies(3, "127.0.0.1"), name -> Rig.QUICK_START);
                var rig = new Rig(folder, ClusterFaults.PACE, name -> Rig.QUICK_START, cluster);
                var backlog = new Backlog(cluster, 100)) {
            var faults = new ClusterFaults(cluster, rig, backlog, new Random());
            rig.awaitProgress(Flow.XA);

            faults.round(faults::killLeader);
            faults.round(faults::pauseLeader);
            faults.round(faults::wipeLeader, Flow.values());

            System.out.println(faults.outages);
            backlog.drain();
            rig.finish();
            cluster.checkLogs();
        }
    }
}
