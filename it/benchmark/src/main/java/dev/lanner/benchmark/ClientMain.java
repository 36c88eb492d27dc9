package dev.lanner.benchmark;

import static dev.lanner.benchmark.Signals.report;
import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.FLOOR;
import static dev.lanner.benchmark.row.Setting.FLUSH_MS;
import static dev.lanner.benchmark.row.Setting.LINE;
import static dev.lanner.benchmark.row.Setting.LINK;
import static dev.lanner.benchmark.row.Setting.LOAD;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static dev.lanner.benchmark.row.Setting.VIA;

import dev.lanner.benchmark.floor.BranchClient;
import dev.lanner.benchmark.floor.FloorClient;
import dev.lanner.benchmark.load.Backlog;
import dev.lanner.benchmark.load.Browsing;
import dev.lanner.benchmark.load.ByHand;
import dev.lanner.benchmark.load.Commands;
import dev.lanner.benchmark.load.Coordinator;
import dev.lanner.benchmark.load.Correlation;
import dev.lanner.benchmark.load.Disk;
import dev.lanner.benchmark.load.Figure;
import dev.lanner.benchmark.load.Forwarded;
import dev.lanner.benchmark.load.HttpMessaging;
import dev.lanner.benchmark.load.JmsMessaging;
import dev.lanner.benchmark.load.Latency;
import dev.lanner.benchmark.load.LookUps;
import dev.lanner.benchmark.load.Messaging;
import dev.lanner.benchmark.load.Moves;
import dev.lanner.benchmark.load.NarayanaWithH2;
import dev.lanner.benchmark.load.QueueMessaging;
import dev.lanner.benchmark.load.Spring;
import dev.lanner.benchmark.load.Streaming;
import dev.lanner.benchmark.load.TemporaryQueues;
import dev.lanner.benchmark.load.Traffic;
import dev.lanner.benchmark.load.Vendor;
import dev.lanner.benchmark.provider.Artemis;
import dev.lanner.benchmark.provider.Classic;
import dev.lanner.benchmark.provider.Lanner;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.provider.Site;
import dev.lanner.benchmark.provider.Spokes;
import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;

/** The JVM that makes one provider's traffic. This class gives a row the load and the API that it names. */
public final class ClientMain {
    private static final int SHRINK_SECONDS = 15;
    private static final int IDLE_PEERS = 500;

    private final Site site;
    private @Nullable Vendor vendor;

    private ClientMain(Site site) {
        this.site = site;
    }

    public static void main(String[] arguments) {
        var client = new ClientMain(Site.parse(arguments));
        Signals.serve(row -> client.run(Vendor.withOwnQueue(row)));
    }

    private void run(Row row) throws Exception {
        if (!row.isBare()) {
            Disk.setFlushTime(Duration.ofMillis(row.number(FLUSH_MS)));
        }
        switch (row.text(LOAD)) {
            case "stream" -> stream(row);
            case "send" -> report(new Traffic(messaging(row), row).sendOnly());
            case "request" -> report(new Traffic(messaging(row), row).requestReply());
            case "latency" -> new Latency(messaging(row), row).run().forEach(Signals::report);
            case "temporary" -> report(new TemporaryQueues(jms(row), row).run());
            case "xa-bare" -> moves(new ByHand(), row);
            case "xa" -> underNarayana(row);
            case "browse" -> report(new Browsing(jms(row), row).run());
            case "correlation" -> report(new Correlation(jms(row), row).run());
            case "by-id", "cursor" -> lookUp(row);
            case "purge" -> purge(row);
            case "commands" -> commands(row);
            case "backlog" -> backlog(row);
            case "deep" -> deep(row);
            case "cold-start" -> new Traffic(jms(row), row).once(() -> System.out.println(Signals.ARRIVED));
            case "idle" -> idle(row);
            case "hub" -> idlePeers(row);
            default -> throw new IllegalArgumentException("Nothing runs the load " + row.text(LOAD) + ".");
        }
    }

    private void stream(Row row) throws Exception {
        Messaging messaging = messaging(row);
        List<Row> outlets = messaging instanceof JmsMessaging jms ? jms.outlets(row) : List.of(row);
        report(new Streaming(messaging, row, outlets).run());
    }

    private void backlog(Row row) throws Exception {
        var backlog = new Backlog(messaging(row), row);
        report(backlog.fill());
        if (row.is(LOAD, "deep")) {
            backlog.addUrgent();
        }
        Backlog.Recovery recovery = backlog.drainAfter(ClientMain::restartBroker);
        report(Figure.RESTART.of(recovery.restartSeconds()));
        report(recovery.drain());
    }

    private void deep(Row row) throws Exception {
        restartEmpty(row);
        double emptyMib = Folders.mebibytes(site.store());
        report(Figure.EMPTY_FOLDER.of(emptyMib));
        backlog(row);
        for (int waited = 0; waited < SHRINK_SECONDS && Folders.mebibytes(site.store()) > emptyMib; waited++) {
            TimeUnit.SECONDS.sleep(1);
        }
        report(Figure.FOLDER.of(Folders.mebibytes(site.store())));
    }

    private void restartEmpty(Row row) throws Exception {
        var empty = new Backlog(jms(row), row.without(DEPTH));
        empty.fill();
        report(Figure.START.of(empty.drainAfter(ClientMain::restartBroker).restartSeconds()));
    }

    private static void restartBroker() throws IOException {
        Signals.await(Signals.RESTART_BROKER);
    }

    private void purge(Row row) throws Exception {
        var backlog = new Backlog(jms(row), row);
        backlog.fill();
        report(backlog.purge(() -> vendor(row).purge(row)));
    }

    private void commands(Row row) throws Exception {
        List<String> lanner =
                List.of(Jvms.JAVA, "-XX:TieredStopAtLevel=1", "-jar", System.getProperty(Jvms.LANNER_JAR));
        new Commands(jms(row), row, lanner, Lanner.url(site.address(row)), site.folder())
                .run()
                .forEach(Signals::report);
    }

    private void idle(Row row) throws Exception {
        restartEmpty(row);
        try (Messaging.Receiver waiting = jms(row).receiver(row)) {
            Signals.await(Signals.WATCH_IDLE);
        }
    }

    private void idlePeers(Row row) throws Exception {
        try (var spokes = new Spokes(site.address(row), IDLE_PEERS)) {
            Signals.await(Signals.WATCH_IDLE);
            spokes.checkLinks();
            LogManager.getLogManager().reset(); // Whichever end stays longer would report each lost link.
            Signals.await(Signals.STOP_BROKER);
        }
    }

    private void lookUp(Row row) throws Exception {
        try (var lookUps = new LookUps(Lanner.url(site.address(row)), row)) {
            report(row.is(LOAD, "by-id") ? lookUps.byId() : lookUps.byCursor());
        }
    }

    private void underNarayana(Row row) throws Exception {
        try (var narayana = new NarayanaWithH2(site.folder().resolve(row.name()))) {
            moves(narayana, row);
        }
    }

    private void moves(Coordinator coordinator, Row row) throws Exception {
        var moves = new Moves(coordinator, row);
        report(
                site.provider() == Provider.FLOOR
                        ? moves.ofNothing(() -> new BranchClient(site.sidePort(), row.number(BODY)))
                        : moves.between(jms(row), vendor(row).xaFactory(row)));
    }

    private Messaging messaging(Row row) throws Exception {
        if (site.provider() == Provider.FLOOR) {
            return new FloorClient(site.port());
        }
        return switch (row.text(VIA)) {
            case "api" -> new QueueMessaging(Lanner.url(site.address(row)));
            case "http" -> http(row);
            case "template" -> new Spring.Template(jms(row));
            case "container" -> new Spring.Container(jms(row));
            default -> row.is(LINK, "forward") ? forwarded(row) : jms(row);
        };
    }

    private Messaging http(Row row) throws IOException {
        String token = Files.readString(site.store().resolve("http.token")).strip();
        return new HttpMessaging("http://localhost:" + site.sidePort(), token).withQueue(row.text(QUEUE));
    }

    private Messaging forwarded(Row row) throws Exception {
        Vendor farVendor = vendorAt(site.far(), row);
        var far = new JmsMessaging(farVendor, farVendor.factory(row));
        if (site.provider() != Provider.LANNER) {
            return new Forwarded(jms(row), queue -> queue, far, () -> {});
        }
        Lanner.prepareFar(site.far().address(row), row.text(QUEUE));
        Lanner.forward(site.address(row), site.way(row));
        Runnable mendLine = () -> Lanner.forward(site.address(row), site.far().address(row));
        return new Forwarded(jms(row), Lanner::atFar, far, row.is(LINE, "down") ? mendLine : () -> {});
    }

    private JmsMessaging jms(Row row) throws Exception {
        return new JmsMessaging(vendor(row), vendor(row).factory(row));
    }

    /** The first row starts an embedded broker, and the others use it. */
    private Vendor vendor(Row row) throws Exception {
        if (vendor == null) {
            vendor = vendorAt(site, row);
        }
        return vendor;
    }

    private static Vendor vendorAt(Site site, Row row) throws Exception {
        return switch (site.provider()) {
            case LANNER -> new Lanner(site, row);
            case ARTEMIS, LIBAIO -> new Artemis(site, row);
            case CLASSIC -> new Classic(site, row);
            case FLOOR -> throw new IllegalArgumentException("The floor does not speak JMS.");
        };
    }
}
