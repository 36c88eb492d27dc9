package dev.lanner.benchmark;

import dev.lanner.benchmark.floor.BranchServer;
import dev.lanner.benchmark.floor.FloorServer;
import dev.lanner.benchmark.provider.Artemis;
import dev.lanner.benchmark.provider.Classic;
import java.io.OutputStream;

/** The JVM of a peer's broker, or of the floor. */
public final class BrokerMain {
    private BrokerMain() {}

    public static void main(String[] arguments) throws Exception {
        var job = Assignment.parse(arguments);
        switch (job.provider()) {
            case ARTEMIS -> {
                if (job.workload().forwards()) {
                    Artemis.serveBridged(job.folder(), job.address(), job.farPort() == 0 ? null : job.way());
                } else {
                    Artemis.serve(job.folder(), job.address());
                }
            }
            case CLASSIC ->
                Classic.serve(job.folder(), job.address(), job.workload() == Workload.CORRELATION ? job.depth() : 0);
            case FLOOR -> {
                if (job.workload() == Workload.XA || job.workload() == Workload.XA_BARE) {
                    BranchServer.start(job.folder(), job.port(), job.bodyBytes());
                } else {
                    FloorServer.start(job.folder(), job.port());
                }
            }
            case IDLE -> {}
            case LANNER -> throw new IllegalArgumentException("Lanner is started by its own command.");
        }
        System.out.println("ready");
        System.in.transferTo(OutputStream.nullOutputStream()); // Returns when the benchmark is gone.
        System.exit(0);
    }
}
