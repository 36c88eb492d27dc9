package dev.lanner.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A process that ends, with all that it has started, when it is closed. */
final class Child implements AutoCloseable {
    private static final int EXIT_SECONDS = 10;

    private final String name;
    private final Process process;

    /** An empty value marks the end of the output. */
    private final BlockingQueue<Optional<String>> signals = new LinkedBlockingQueue<>();

    /** Lines of output that are not signals are shown to the user. */
    Child(String name, ProcessBuilder command, Predicate<String> isSignal) throws IOException {
        this.name = name;
        process = command.redirectErrorStream(true).start();
        new Thread(() -> readOutput(isSignal), name).start();
    }

    String awaitSignal(Duration limit) throws IOException, InterruptedException {
        Optional<String> signal = signals.poll(limit.toMillis(), TimeUnit.MILLISECONDS);
        if (signal == null) {
            throw new IOException("The " + name + " timed out.");
        }
        return signal.orElseThrow(() -> new IOException("The " + name + " ended early."));
    }

    void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Takes the name of a field of Linux's, such as {@code VmRSS}. */
    double mebibytes(String kind) throws IOException {
        String line = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(field -> field.startsWith(kind + ":"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    }

    /** With that of the processes that it has started. */
    Duration processorTime() {
        return family().stream()
                .flatMap(each -> each.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    void kill() {
        kill(family());
    }

    /** Asks first, so that a profiler can write its recording. */
    @Override
    public void close() {
        List<ProcessHandle> family = family();
        family.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .orTimeout(EXIT_SECONDS, TimeUnit.SECONDS)
                .exceptionally(late -> null)
                .join();
        kill(family);
    }

    private List<ProcessHandle> family() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
    }

    private void kill(List<ProcessHandle> family) {
        family.forEach(
                ProcessHandle::destroyForcibly); // Process.destroy would also close the output before it is read.
        process.onExit().join();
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
