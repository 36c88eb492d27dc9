package dev.lanner.server.trigger;

import dev.lanner.client.link.Daemons;
import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Section;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Starts a program, with no shell. It has succeeded if it exits with 0. */
final class ProgramAction implements Action {
    static final List<String> KEYS = List.of("program", "arguments", "input", "directory", "allow-dashes");

    private static final long POLL_MILLIS = 10;
    private static final long DEATH_MILLIS = 1000;

    private final CommandLine command;
    private final Input input;
    private final Path directory;
    private final Duration timeout;

    ProgramAction(Section rule, Duration timeout) {
        this.timeout = timeout;
        command = new CommandLine(rule, CommandLine.Platform.current());
        input = Input.read(rule);
        directory = Objects.requireNonNullElse(rule.path("directory"), rule.folder())
                .toAbsolutePath();
        if (!Files.isDirectory(directory)) {
            throw rule.error("directory", Quoted.of(directory.toString()) + " is not a folder.");
        }
    }

    @Override
    public void run(Firing firing) throws ActionFailure, InterruptedException {
        var builder = new ProcessBuilder(command.wordsFor(firing))
                .directory(directory.toFile())
                .redirectErrorStream(true);
        builder.environment()
                .keySet()
                .removeIf(name -> name.toUpperCase(Locale.ROOT).startsWith("LANNER_"));
        byte[] bytes = input.of(firing.message()).bytes();
        var output = new Output();
        try {
            Process process = builder.start();
            try {
                Daemons.create("trigger-input", () -> feed(process, bytes)).start();
                if (!awaitExit(process, output)) {
                    throw ActionFailure.timeout(timeout, "and was killed with its children." + output.sentence());
                }
            } finally {
                killIfAlive(process);
            }
            if (process.exitValue() != 0) {
                throw new ActionFailure("It exited with %d.%s".formatted(process.exitValue(), output.sentence()));
            }
            Status.LOG.log(Level.DEBUG, () -> command.program() + " exited with 0." + output.sentence());
        } catch (IOException failure) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            throw new ActionFailure(
                    "It could not be run: %s.".formatted(Quoted.of(String.valueOf(cause.getMessage()))));
        }
    }

    @Override
    public String phrase() {
        return "run " + command.program();
    }

    private static void feed(Process process, byte[] bytes) {
        try (OutputStream in = process.getOutputStream()) {
            in.write(bytes);
        } catch (IOException closed) {
            // A program need not read its input.
        }
    }

    /** It polls, because a read would block for as long as any child that the program left behind keeps the pipe open. */
    private boolean awaitExit(Process process, Output output) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        InputStream out = process.getInputStream();
        boolean exited = false;
        while (!exited && System.nanoTime() - deadline < 0) {
            exited = process.waitFor(out.available() > 0 ? 0 : POLL_MILLIS, TimeUnit.MILLISECONDS);
            output.add(out.readNBytes(out.available()));
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        return exited;
    }

    private static void killIfAlive(Process process) throws InterruptedException {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList(); // Orphans could not be found.
            process.toHandle().destroyForcibly(); // That of the Process would wait for a blocked write of the input.
            descendants.forEach(ProcessHandle::destroyForcibly);
            process.waitFor(DEATH_MILLIS, TimeUnit.MILLISECONDS);
        }
    }
}
