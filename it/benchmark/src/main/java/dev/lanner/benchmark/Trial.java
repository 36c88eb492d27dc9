package dev.lanner.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one assignment in fresh JVMs on an empty store, and collects the figures. */
final class Trial {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration STEP_LIMIT = Duration.ofMinutes(10);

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
                launch();
            } finally {
                if (broker != null) {
                    broker.close();
                }
                Folders.delete(job.folder());
            }
        }
        return figures;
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
