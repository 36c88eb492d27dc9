package dev.lanner.faults.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.faults.Jar;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Workload} in a process of its own, which comes back with the same files after a kill. */
final class WorkloadProcess implements AutoCloseable {
    /**
     * @param beat the time between two steps of each sender
     * @param delay the delivery delay of {@link Flow#DELAYED}
     * @param timeout how long a call waits for its server
     */
    record Pace(Duration beat, Duration delay, Duration timeout) {}

    final Path folder;
    private final String shopUrl;
    private final String hqUrl;
    private final Pace pace;
    private final String jvmOptions;
    private final Ledger ledger;
    private Process process;
    private CompletableFuture<Void> reading;

    WorkloadProcess(Path folder, String shopUrl, String hqUrl, Pace pace, String jvmOptions, Ledger ledger)
            throws IOException {
        this.folder = Files.createDirectories(folder);
        this.shopUrl = shopUrl + "&timeout=" + pace.timeout().toMillis() + "ms";
        this.hqUrl = hqUrl + "&timeout=" + pace.timeout().toMillis() + "ms";
        this.pace = pace;
        this.jvmOptions = jvmOptions;
        this.ledger = ledger;
        launch();
    }

    /** The jars come first, because only they can go into a {@link ClassArchive}. */
    static String classPath(boolean jars) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty() && entry.endsWith(".jar") == jars)
                .collect(Collectors.joining(File.pathSeparator));
    }

    void launch() throws IOException {
        ProcessBuilder builder = Jar.java(
                "-Xmx64m",
                "-DJTAEnvironmentBean.orphanSafetyInterval=2000", // In place of 20 s.
                "-classpath",
                classPath(true) + File.pathSeparator + classPath(false),
                Workload.class.getName(),
                folder.toString(),
                shopUrl,
                hqUrl,
                String.valueOf(ledger.nextNumber()),
                pace.beat().toString(),
                pace.delay().toString());
        builder.environment().put("JAVA_TOOL_OPTIONS", jvmOptions);
        Process started = builder.redirectErrorStream(false)
                .redirectError(Redirect.appendTo(folder.resolve("workload.log").toFile()))
                .start();
        process = started;
        reading = CompletableFuture.runAsync(
                () -> started.inputReader(UTF_8).lines().forEach(ledger::record),
                task -> new Thread(task, "ledger").start());
    }

    void endSending() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Returns when the ledger has the last words. */
    void kill() {
        process.toHandle().destroyForcibly(); // The Process would close the pipe, with what is still in it.
        reading.join();
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
