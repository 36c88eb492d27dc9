package dev.lanner.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A child process, with both its streams in a file. It dies with this JVM at the latest. */
public final class Child implements AutoCloseable {
    /** The bound on every wait for a process. */
    static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Process process;
    private final Path log;
    private final int logStart;
    private final Thread killer = new Thread(this::kill);

    /** What a finished process printed. */
    public record Result(int exitCode, String output) {
        /** The output of a process that must have succeeded. */
        public String orThrow() {
            if (exitCode != 0) {
                throw new IllegalStateException("Exit code " + exitCode + ": " + output);
            }
            return output;
        }
    }

    /** Appends to the log, so that it keeps what came before a restart. */
    Child(ProcessBuilder builder, Path log) throws IOException {
        this.log = log;
        logStart = Files.exists(log) ? (int) Files.size(log) : 0;
        process = builder.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Runtime.getRuntime().addShutdownHook(killer);
    }

    /** A command for one of this JDK's programs, such as {@code java} or {@code jcmd}. */
    public static ProcessBuilder jdk(String program, Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", program).toString());
        for (Object argument : arguments) {
            if (argument instanceof List<?> several) {
                several.forEach(each -> command.add(each.toString()));
            } else {
                command.add(argument.toString());
            }
        }
        var builder = new ProcessBuilder(command);
        builder.environment().remove("JAVA_TOOL_OPTIONS"); // The JVM would print a line about it.
        return builder;
    }

    public static Result run(ProcessBuilder builder) throws IOException {
        Path log = Files.createTempFile("lanner", ".log");
        try (var child = new Child(builder, log)) {
            return new Result(child.awaitExit(), child.output());
        } finally {
            Files.delete(log);
        }
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    String output() {
        try {
            byte[] bytes = Files.readAllBytes(log);
            return new String(bytes, logStart, bytes.length - logStart, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void awaitOutput(Pattern ready) {
        await("'" + ready + "' in " + log)
                .atMost(PATIENCE)
                .failFast("The process has ended; see " + log, () -> !process.isAlive())
                .until(() -> ready.matcher(output()).find());
    }

    /** Waits for the line in which a queue manager gives its pinned URL. */
    String awaitTlsUrl() {
        Pattern ready = Pattern.compile("Lanner is ready at (lanners://\\S+pin=\\p{XDigit}{64})");
        awaitOutput(ready);
        return ready.matcher(output()).results().findFirst().orElseThrow().group(1);
    }

    int awaitExit() {
        await("the end of the process that writes " + log)
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Ends the process and its children at once, as a crash would. */
    @Override
    public void close() {
        kill();
        try {
            Runtime.getRuntime().removeShutdownHook(killer);
        } catch (IllegalStateException shuttingDown) {
            // The hook is what ended the process.
        }
    }

    private void kill() {
        // Children go first, while their parent is there to collect them.
        for (ProcessHandle child : process.descendants().toList()) {
            child.destroyForcibly();
            child.onExit().join();
        }
        process.destroyForcibly().onExit().join();
    }
}
