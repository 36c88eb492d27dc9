package dev.lanner.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs one assignment in fresh JVMs on an empty store, and collects the figures. */
final class Trial {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration STEP_LIMIT = Duration.ofMinutes(10);
    private static final Duration ONE_WAY = Duration.ofMillis(25);

    /** One whole period of the peers' pings. */
    private static final int IDLE_SECONDS = 10;

    private final Jvms jvms;
    private final Assignment job;
    private final Map<Figure, Double> figures = new EnumMap<>(Figure.class);
    private @Nullable Child broker;

    Trial(Jvms jvms, Assignment job) {
        this.jvms = jvms;
        this.job = job;
    }

    /** Fails unless every message arrived exactly once. */
    Map<Figure, Double> run() throws IOException, InterruptedException {
        int launches = job.workload() == Workload.COLD_START ? job.timing().windows() : 1;
        for (int i = 0; i < launches; i++) {
            Files.createDirectory(job.folder());
            try {
                if (job.workload().forwards()) {
                    launchWithFarBroker();
                } else {
                    launch();
                }
            } finally {
                stopBroker();
                Folders.delete(job.folder());
            }
        }
        return figures;
    }

    private void launchWithFarBroker() throws IOException, InterruptedException {
        Files.createDirectory(job.far().folder());
        try (Child far = jvms.startBroker(job.far());
                DelayedLine line = job.workload() == Workload.FORWARD_DELAYED
                        ? new DelayedLine(job.linePort(), job.farPort(), ONE_WAY)
                        : null) {
            far.awaitSignal(START_LIMIT);
            try {
                launch();
            } finally {
                stopBroker(); // First, or it would complain of its lost peer.
            }
        } finally {
            Folders.delete(job.far().folder());
        }
    }

    private void launch() throws IOException, InterruptedException {
        if (!job.workload().embedded()) {
            startBroker();
        }
        Duration limit = STEP_LIMIT.plusMillis(job.timing().totalMs());
        long launchNs = System.nanoTime();
        try (Child client = jvms.startClient(job)) {
            for (String signal = client.awaitSignal(limit);
                    !signal.equals(ClientMain.DONE);
                    signal = client.awaitSignal(limit)) {
                switch (signal) {
                    case ClientMain.ARRIVED ->
                        figures.merge(Figure.FIRST_MESSAGE, (System.nanoTime() - launchNs) / 1e9, Math::min);
                    case ClientMain.RESTART_BROKER -> {
                        restartBroker();
                        client.resume();
                    }
                    case ClientMain.STOP_BROKER -> {
                        stopBroker();
                        client.resume();
                    }
                    case ClientMain.WATCH_IDLE -> {
                        watchIdle(Objects.requireNonNull(broker));
                        client.resume();
                    }
                    default -> noteFigure(signal.substring(ClientMain.SIGNAL.length()));
                }
            }
        }
        noteMemory();
    }

    private void startBroker() throws IOException, InterruptedException {
        broker = jvms.startBroker(job);
        broker.awaitSignal(START_LIMIT);
    }

    private void stopBroker() throws InterruptedException {
        if (broker != null) {
            broker.close();
        }
    }

    private void watchIdle(Child hub) throws InterruptedException, IOException {
        TimeUnit.MILLISECONDS.sleep(job.timing().warmUpMs());
        long startNs = System.nanoTime();
        Duration before = hub.processorTime();
        TimeUnit.SECONDS.sleep(IDLE_SECONDS);
        figures.put(
                Figure.PROCESSOR, 100.0 * hub.processorTime().minus(before).toNanos() / (System.nanoTime() - startNs));
        figures.put(Figure.PEAK_RESIDENT, hub.peakResidentMebibytes());
    }

    private void restartBroker() throws IOException, InterruptedException {
        noteMemory();
        if (broker != null) {
            broker.kill();
        }
        startBroker();
    }

    private void noteFigure(String setting) {
        String[] nameAndValue = setting.split("=", 2);
        figures.put(Figure.valueOf(nameAndValue[0]), Double.valueOf(nameAndValue[1]));
    }

    private void noteMemory() throws IOException {
        if (broker != null && job.workload().isDeep()) {
            figures.merge(Figure.PEAK_RESIDENT, broker.peakResidentMebibytes(), Math::max);
        }
    }
}
