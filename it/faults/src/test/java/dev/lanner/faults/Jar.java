package dev.lanner.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the packaged jar in processes of its own. */
public final class Jar {
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    public static final String FILE =
            ROOT.resolve("provider/server/target/lanner.jar").toString();

    private Jar() {}

    /** What a finished process printed, on both streams. */
    public record Result(int exitCode, String output) {}

    public static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS"); // The JVM would print a line about it.
        return builder;
    }

    public static Result run(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.waitFor(), output);
        } finally {
            process.destroyForcibly();
        }
    }
}
