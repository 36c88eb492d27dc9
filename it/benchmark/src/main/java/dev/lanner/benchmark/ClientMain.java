package dev.lanner.benchmark;

import dev.lanner.benchmark.floor.BranchClient;
import dev.lanner.benchmark.floor.FloorClient;
import dev.lanner.benchmark.load.Backlog;
import dev.lanner.benchmark.load.ByHand;
import dev.lanner.benchmark.load.Coordinator;
import dev.lanner.benchmark.load.Correlation;
import dev.lanner.benchmark.load.FanOut;
import dev.lanner.benchmark.load.Forwarded;
import dev.lanner.benchmark.load.HttpMessaging;
import dev.lanner.benchmark.load.IdleResource;
import dev.lanner.benchmark.load.JmsMessaging;
import dev.lanner.benchmark.load.LookUps;
import dev.lanner.benchmark.load.Messaging;
import dev.lanner.benchmark.load.Moves;
import dev.lanner.benchmark.load.NarayanaWithH2;
import dev.lanner.benchmark.load.QueueMessaging;
import dev.lanner.benchmark.load.Selectors;
import dev.lanner.benchmark.load.Spring;
import dev.lanner.benchmark.load.Traffic;
import dev.lanner.benchmark.provider.Address;
import dev.lanner.benchmark.provider.Artemis;
import dev.lanner.benchmark.provider.Classic;
import dev.lanner.benchmark.provider.Lanner;
import dev.lanner.benchmark.provider.Spokes;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import java.util.stream.IntStream;

/** The JVM that makes the traffic. It talks to {@link Trial} in lines that start with {@link #SIGNAL}. */
public final class ClientMain {
    static final String SIGNAL = "@";
    static final String RESTART_BROKER = "@restart-broker";
    static final String STOP_BROKER = "@stop-broker";
    static final String WATCH_IDLE = "@watch-idle";
    static final String ARRIVED = "@arrived";
    static final String DONE = "@done";

    private static final int SHRINK_SECONDS = 15;
    private static final int SUBSCRIBERS = 10;
    private static final int IDLE_PEERS = 500;

    /** More than either provider's window, so that the window is what limits a long line. */
    private static final int FORWARDED_MAX = 20_000;

    private final Assignment job;

    private ClientMain(Assignment job) {
        this.job = job;
    }

    interface Program {
        void run() throws Exception;
    }

    public static void main(String[] arguments) {
        exitAfter(() -> new ClientMain(Assignment.parse(arguments)).run());
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // The benchmark shows this output beside the failed row.
    static void exitAfter(Program program) {
        try {
            program.run();
            System.out.println(DONE);
            System.exit(0);
        } catch (Exception | Error e) {
            e.printStackTrace();
            System.exit(1); // A provider's threads would keep the JVM alive.
        }
    }

    private void run() throws Exception {
        if (job.secure() && job.provider() == Provider.LANNER) {
            Lanner.addUsers(job.address());
        }
        switch (job.workload()) {
            case DURABLE_16 -> report(Figure.RATE, traffic().stream(16, 4));
            case SEND_ONLY -> report(Figure.RATE, traffic().sendOnly());
            case RR_EXPRESS, RR_DURABLE -> report(Figure.RATE, traffic().requestReply());
            case CORRELATION, CORRELATION_DEEP ->
                report(Figure.RATE, new Correlation(jms(), job.style(), job.depth()).run(job.timing()));
            case TOPIC_EXPRESS, TOPIC_DURABLE -> report(Figure.RATE, fanOut(jms()));
            case SELECTORS -> report(Figure.RATE, Selectors.run(jms(), job.style(), job.timing()));
            case SPRING_TEMPLATE ->
                report(Figure.RATE, traffic(new Spring.Template(jms())).sendOnly());
            case SPRING_LISTENER -> report(Figure.RATE, traffic(new Spring.Container(jms())).stream(1, 1));
            case XA_BARE -> report(Figure.RATE, moves(new ByHand()));
            case XA -> underNarayana();
            case DURABLE_1_API, TX_BATCH_API, EXPRESS_API -> {
                var messaging = new QueueMessaging(Lanner.url(job.address()));
                report(Figure.RATE, traffic(messaging).stream(1, 1));
            }
            case HTTP_SEND -> report(Figure.RATE, traffic(http()).sendOnly());
            case HTTP_DURABLE_1 -> report(Figure.RATE, traffic(http()).stream(1, 1));
            case LOOK_UP -> {
                lookUp(1_000, Figure.BY_ID_SHALLOW, Figure.CURSOR_SHALLOW);
                lookUp(job.depth(), Figure.BY_ID, Figure.CURSOR);
            }
            case COLD_START -> traffic().once(() -> System.out.println(ARRIVED));
            case BACKLOG -> backlog(jms(), false);
            case DEEP -> deep(jms());
            case TOPIC_DEEP -> deep(jms().topics("behind"));
            case FORWARD, FORWARD_DELAYED ->
                report(Figure.RATE, traffic(forwarded(() -> {})).stream(1, 1, FORWARDED_MAX));
            case FORWARD_SEND_UP ->
                report(Figure.RATE, traffic(forwarded(() -> {})).sendOnly());
            case FORWARD_SEND_DOWN ->
                report(Figure.RATE, traffic(forwarded(this::mendLine)).sendOnly());
            case FORWARD_DEEP -> outgoingBacklog();
            case HUB_IDLE -> idlePeers();
            default -> report(Figure.RATE, traffic().stream(1, 1));
        }
    }

    private void backlog(Messaging messaging, boolean withUrgent) throws Exception {
        var backlog = new Backlog(messaging, job.style(), job.depth());
        report(Figure.FILL, backlog.fill());
        if (withUrgent) {
            backlog.addUrgent();
        }
        Backlog.Recovery recovery = backlog.drainAfter(ClientMain::restartBroker);
        report(Figure.RESTART, recovery.restartSeconds());
        report(Figure.DRAIN, recovery.drainRate());
    }

    private void deep(Messaging messaging) throws Exception {
        var empty = new Backlog(messaging, job.style(), 0);
        empty.fill();
        empty.addUrgent();
        report(Figure.EMPTY_RESTART, empty.drainAfter(ClientMain::restartBroker).restartSeconds());
        double emptyMib = Folders.mebibytes(job.folder());
        report(Figure.EMPTY_FOLDER, emptyMib);

        backlog(messaging, true);
        for (int waited = 0; waited < SHRINK_SECONDS && Folders.mebibytes(job.folder()) > emptyMib; waited++) {
            TimeUnit.SECONDS.sleep(1);
        }
        report(Figure.DRAINED_FOLDER, Folders.mebibytes(job.folder()));
    }

    private void outgoingBacklog() throws Exception {
        var backlog = new Backlog(forwarded(() -> {}), job.style(), job.depth());
        report(Figure.FILL, backlog.fill());
        Backlog.Recovery recovery = backlog.drainAfter(() -> {
            restartBroker();
            mendLine();
        });
        report(Figure.RESTART, recovery.restartSeconds());
        report(Figure.DRAIN, recovery.drainRate());
    }

    private void idlePeers() throws Exception {
        try (var spokes = new Spokes(job.address(), IDLE_PEERS)) {
            await(WATCH_IDLE);
            spokes.checkLinks();
            LogManager.getLogManager().reset(); // Whichever end stays longer would report each lost link.
            await(STOP_BROKER);
        }
    }

    private Messaging forwarded(Runnable beforeReceiving) throws Exception {
        Address far = job.far().address();
        if (job.provider() == Provider.ARTEMIS) {
            return new Forwarded(jms(), queue -> queue, new JmsMessaging(Artemis.connect(far)), beforeReceiving);
        }
        Lanner.prepareFar(far, Forwarded.QUEUE);
        Lanner.forward(job.address(), job.way());
        return new Forwarded(jms(), Lanner::atFar, new JmsMessaging(Lanner.connect(far)), beforeReceiving);
    }

    private void mendLine() {
        Lanner.forward(job.address(), job.far().address());
    }

    private double fanOut(JmsMessaging messaging) throws Exception {
        List<Messaging> subscribers = IntStream.range(0, SUBSCRIBERS)
                .mapToObj(number -> messaging.topics("subscriber-" + number))
                .toList();
        return FanOut.run(subscribers, job.style(), job.timing());
    }

    private void lookUp(int depth, Figure byId, Figure byCursor) throws Exception {
        try (var lookUps = new LookUps(Lanner.url(job.address()), job.style(), depth)) {
            report(byId, lookUps.byId(job.timing()));
            report(byCursor, lookUps.byCursor(job.timing()));
        }
    }

    private void underNarayana() throws Exception {
        Path folder = job.folder().resolveSibling("coordinator");
        try (var narayana = new NarayanaWithH2(folder)) {
            report(Figure.RATE, moves(narayana));
        } finally {
            Folders.delete(folder);
        }
    }

    private double moves(Coordinator coordinator) throws Exception {
        var moves = new Moves(coordinator, job.timing());
        return switch (job.provider()) {
            case LANNER -> moves.between(jms(), Lanner.connectXa(job.address()), job.style());
            case ARTEMIS -> moves.between(jms(), Artemis.connectXa(job.address()), job.style());
            case CLASSIC -> moves.between(jms(), Classic.connectXa(job.address()), job.style());
            case FLOOR -> moves.ofNothing(() -> new BranchClient(job.port(), job.bodyBytes()));
            case IDLE -> moves.ofNothing(IdleResource::new);
        };
    }

    private Traffic traffic() throws Exception {
        return traffic(job.provider() == Provider.FLOOR ? new FloorClient(job.port()) : jms());
    }

    private Traffic traffic(Messaging messaging) {
        return new Traffic(messaging, job.style(), job.timing());
    }

    private Messaging http() throws IOException {
        String token = Files.readString(job.folder().resolve("http.token")).strip();
        return new HttpMessaging("http://localhost:" + job.httpPort(), token).withQueue();
    }

    private JmsMessaging jms() throws Exception {
        boolean embedded = job.workload().embedded();
        return new JmsMessaging(
                switch (job.provider()) {
                    case LANNER -> embedded ? Lanner.embed(job.folder()) : Lanner.connect(job.address());
                    case ARTEMIS -> embedded ? Artemis.embed(job.folder()) : Artemis.connect(job.address());
                    case CLASSIC -> embedded ? Classic.embed(job.folder()) : Classic.connect(job.address());
                    case FLOOR, IDLE -> throw new IllegalArgumentException(job.provider() + " does not speak JMS.");
                });
    }

    private static void restartBroker() throws IOException {
        await(RESTART_BROKER);
    }

    private static void await(String signal) throws IOException {
        System.out.println(signal);
        if (System.in.read() < 0) {
            throw new EOFException("The benchmark ended before it answered " + signal + ".");
        }
    }

    static void report(Figure figure, double value) {
        System.out.println(SIGNAL + figure.name() + "=" + value);
    }
}
