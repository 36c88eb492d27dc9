package dev.lanner.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A process that ends when it is closed. */
final class Child implements AutoCloseable {
    private static final int EXIT_SECONDS = 15;

    private final String name;
    private final Process process;

    /** An empty value marks the end of the output. */
    private final BlockingQueue<Optional<String>> signals = new LinkedBlockingQueue<>();

    /** Lines of output that are not signals are shown to the user. */
    Child(String name, List<String> command, Predicate<String> isSignal) throws IOException {
        this.name = name;
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        new Thread(() -> readOutput(isSignal), name).start();
    }

    String awaitSignal(Duration limit) throws IOException, InterruptedException {
        Optional<String> signal = signals.poll(limit.toMillis(), TimeUnit.MILLISECONDS);
        if (signal == null) {
            throw new IOException("The " + name + " was silent for " + limit.toSeconds() + " s.");
        }
        return signal.orElseThrow(() -> new IOException("The " + name + " ended early; its output is above."));
    }

    /** Lets a child go on that waits for a byte of input. */
    void resume() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    /** Needs Linux. */
    double peakResidentMebibytes() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(field -> field.startsWith("VmHWM:"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    void kill() {
        process.toHandle().destroyForcibly(); // Process.destroy would also close the output before it is read.
        process.onExit().join();
    }

    /** Asks first, so that a profiler can write its recording. */
    @Override
    public void close() throws InterruptedException {
        try {
            process.toHandle().destroy();
            process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS);
        } finally {
            kill();
        }
    }

    private void readOutput(Predicate<String> isSignal) {
        try (var output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (isSignal.test(line)) {
                    signals.add(Optional.of(line));
                } else {
                    System.err.println("  [" + name + "] " + line);
                }
            }
        } catch (IOException e) {
            System.err.println("  [" + name + "] " + e);
        } finally {
            signals.add(Optional.empty());
        }
    }
}
