package dev.lanner.benchmark;

import static dev.lanner.benchmark.row.Setting.ALONE;
import static dev.lanner.benchmark.row.Setting.DELAYS;
import static dev.lanner.benchmark.row.Setting.HEAP;
import static dev.lanner.benchmark.row.Setting.IDLE_MS;
import static dev.lanner.benchmark.row.Setting.LIMIT_MS;
import static dev.lanner.benchmark.row.Setting.LINE;
import static dev.lanner.benchmark.row.Setting.LINK;
import static dev.lanner.benchmark.row.Setting.LOAD;
import static dev.lanner.benchmark.row.Setting.STRAGGLERS;

import dev.lanner.benchmark.load.Figure;
import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.provider.Provider;
import dev.lanner.benchmark.provider.Replicas;
import dev.lanner.benchmark.provider.Site;
import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One provider's broker and client, on a store of their own. They start with the first row, and stay for its like. */
final class Stand implements AutoCloseable {
    private static final Duration ONE_WAY = Duration.ofMillis(25);

    /** The processes are at rest when they use at most one tick of the kernel's clock in a watch. */
    private static final Duration TICK = Duration.ofMillis(10);

    private static final int WATCH_MS = 100;
    private static final int WATCHES_MAX = 30;

    private final Jvms jvms;
    private final Site site;
    private final Row first;
    private final Map<Figure, Sample> samples = new EnumMap<>(Figure.class);
    private final List<Child> replicas = new ArrayList<>();
    private @Nullable Child far;
    private @Nullable DelayedLine line;
    private @Nullable Child broker;
    private @Nullable Child client;
    private long deadlineNs;

    Stand(Jvms jvms, Site site, Row first) throws IOException {
        this.jvms = jvms;
        this.site = site;
        this.first = first;
        Files.createDirectory(site.folder());
    }

    /** Whether the row can follow the others in these JVMs. Classic's scheduler would burden rows without delays. */
    boolean suits(Row row) {
        return !first.is(ALONE)
                && !row.is(ALONE)
                && row.is(LINK, first.text(LINK))
                && row.is(HEAP, first.text(HEAP))
                && (site.provider() != Provider.CLASSIC || row.is(DELAYS) == first.is(DELAYS));
    }

    boolean isWarm() {
        return client != null;
    }

    /** Fails unless every message arrived exactly once, and in time. After a failure the stand is of no more use. */
    List<Sample> run(Row row) throws IOException, InterruptedException {
        samples.clear();
        deadlineNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(row.number(LIMIT_MS));
        if (client == null) {
            startBrokers();
        }
        long launchNs = System.nanoTime();
        if (client == null) {
            client = jvms.startClient(site, first);
        }
        client.tell(row.toString());
        for (String signal = await(client); !signal.equals(Signals.DONE); signal = await(client)) {
            if (signal.startsWith(Signals.FAILED)) {
                throw new IOException(signal.substring(Signals.FAILED.length()));
            } else if (signal.startsWith(Signals.SAMPLE)) {
                note(Sample.parse(signal.substring(Signals.SAMPLE.length())));
            } else if (signal.equals(Signals.ARRIVED)) {
                note(Figure.START.of((System.nanoTime() - launchNs) / 1e9));
            } else {
                obey(signal, Objects.requireNonNull(broker), row);
                client.tell("");
            }
        }
        noteLeftovers(row);
        return List.copyOf(samples.values());
    }

    /** Lets compaction and the JIT compiler finish, so that they do not slow the next provider. */
    void awaitRest() throws InterruptedException {
        for (int i = 0; i < WATCHES_MAX; i++) {
            Duration before = processorTime();
            TimeUnit.MILLISECONDS.sleep(WATCH_MS);
            if (processorTime().minus(before).compareTo(TICK) <= 0) {
                return;
            }
        }
    }

    /** The client goes first, or it would complain of its lost broker. */
    @Override
    public void close() throws IOException {
        children().forEach(Child::close);
        if (line != null) {
            line.close();
        }
        Folders.delete(site.folder());
    }

    private Stream<Child> children() {
        return Stream.concat(Stream.of(client, broker, far), replicas.stream()).filter(Objects::nonNull);
    }

    private Duration processorTime() {
        return children().map(Child::processorTime).reduce(Duration.ZERO, Duration::plus);
    }

    private String await(Child child) throws IOException, InterruptedException {
        return child.awaitSignal(Duration.ofNanos(deadlineNs - System.nanoTime()));
    }

    private void startBrokers() throws IOException, InterruptedException {
        if (first.is(LINK, "forward")) {
            far = jvms.startBroker(site.folder(), site.far(), first);
            await(far);
            if (first.is(LINE, "delayed")) {
                line = new DelayedLine(site.linePort(), site.farPort(), ONE_WAY);
            }
        }
        if (first.is(LINK, "tcp", "tls", "forward")) {
            startBroker();
        } else if (first.is(LINK, "cluster")) {
            startReplicas();
        }
    }

    /** None is ready without the others. They count their flushes together. */
    private void startReplicas() throws IOException, InterruptedException {
        for (Site replica : new Replicas(site).sites()) {
            replicas.add(jvms.startBroker(site.folder(), replica, first));
        }
        for (Child replica : replicas) {
            await(replica);
        }
    }

    private void startBroker() throws IOException, InterruptedException {
        broker = jvms.startBroker(site.folder(), site, first);
        await(broker);
    }

    private void obey(String request, Child running, Row row) throws IOException, InterruptedException {
        switch (request) {
            case Signals.RESTART_BROKER -> {
                notePeakMemory(row);
                running.kill();
                startBroker();
            }
            case Signals.STOP_BROKER -> running.close();
            case Signals.WATCH_IDLE -> watchIdle(running, row.number(IDLE_MS));
            default -> throw new IOException("The client said " + request);
        }
    }

    private void watchIdle(Child server, int watchMs) throws InterruptedException, IOException {
        TimeUnit.MILLISECONDS.sleep(watchMs);
        Duration before = server.processorTime();
        TimeUnit.MILLISECONDS.sleep(watchMs);
        note(Figure.PROCESSOR.of(100.0 * server.processorTime().minus(before).toMillis() / watchMs));
        note(Figure.RESIDENT.of(server.mebibytes("VmRSS")));
    }

    private void noteLeftovers(Row row) throws IOException {
        notePeakMemory(row);
        if (row.is(ALONE) && row.number(STRAGGLERS) > 0) {
            note(Figure.FOLDER.of(Folders.mebibytes(site.store())));
        }
    }

    private void notePeakMemory(Row row) throws IOException {
        if (broker != null && row.is(LOAD, "backlog", "deep")) {
            Sample peak = Figure.PEAK_RESIDENT.of(broker.mebibytes("VmHWM"));
            samples.merge(Figure.PEAK_RESIDENT, peak, (one, other) -> one.value() > other.value() ? one : other);
        }
    }

    private void note(Sample sample) {
        samples.put(sample.figure(), sample);
    }
}
