package dev.lanner.benchmark;

import static dev.lanner.benchmark.row.Setting.FLOOR;

import dev.lanner.benchmark.floor.BranchServer;
import dev.lanner.benchmark.floor.FloorServer;
import dev.lanner.benchmark.provider.Artemis;
import dev.lanner.benchmark.provider.Classic;
import dev.lanner.benchmark.provider.Site;
import dev.lanner.benchmark.row.Row;
import java.io.OutputStream;

/** The JVM of a peer's broker, or of the floor. Its arguments are the site's, and then the first row. */
public final class BrokerMain {
    private BrokerMain() {}

    public static void main(String[] arguments) throws Exception {
        var site = Site.parse(arguments);
        var row = Row.parse(arguments[site.arguments().size()]);
        switch (site.provider()) {
            case ARTEMIS, LIBAIO -> Artemis.serve(site, row);
            case CLASSIC -> Classic.serve(site, row);
            case FLOOR -> {
                FloorServer.start(site.folder(), site.port());
                BranchServer.start(site.folder(), site.sidePort());
            }
            case LANNER -> throw new IllegalArgumentException("Lanner is started by its own command.");
        }
        System.out.println("ready");
        System.in.transferTo(OutputStream.nullOutputStream()); // Returns when the benchmark is gone.
        System.exit(0);
    }
}
