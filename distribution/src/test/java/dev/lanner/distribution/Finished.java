package dev.lanner.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** A process that has run to its end, with what it printed on both streams. */
record Finished(int exitCode, String output) {
    static Finished run(ProcessBuilder builder) throws IOException, InterruptedException {
        builder.environment().remove("JAVA_TOOL_OPTIONS"); // The JVM would print a line about it.
        Process process = builder.redirectErrorStream(true).start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Finished(process.waitFor(), output);
        } finally {
            process.destroyForcibly();
        }
    }

    /** What a process that must succeed printed. */
    static String outputOf(ProcessBuilder builder) throws IOException, InterruptedException {
        Finished finished = run(builder);
        assertThat(finished.exitCode).as(finished.output).isZero();
        return finished.output;
    }
}
