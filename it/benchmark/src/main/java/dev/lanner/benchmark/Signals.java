package dev.lanner.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.row.Row;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;

/** How a client's JVM talks to its {@link Stand}: a row comes as a line of input, and its answers start with a mark. */
final class Signals {
    static final String MARK = "@";
    static final String SAMPLE = "@sample ";
    static final String FAILED = "@failed ";
    static final String ARRIVED = "@arrived";
    static final String DONE = "@done";

    // The stand answers each of these with an empty line.
    static final String RESTART_BROKER = "@restart-broker";
    static final String STOP_BROKER = "@stop-broker";
    static final String WATCH_IDLE = "@watch-idle";

    private static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in, UTF_8));

    private Signals() {}

    interface Runner {
        void run(Row row) throws Exception;
    }

    /** Runs rows until the input ends or one fails, and then ends the JVM, which a provider's threads would not. */
    @SuppressWarnings("CatchAndPrintStackTrace") // The benchmark shows this output beside the failed row.
    static void serve(Runner runner) {
        try {
            for (String line = INPUT.readLine(); line != null; line = INPUT.readLine()) {
                runner.run(Row.parse(line));
                System.out.println(DONE);
            }
        } catch (Exception | Error e) {
            e.printStackTrace();
            System.out.println(FAILED + e.toString().lines().findFirst().orElseThrow());
        }
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        System.exit(0);
    }

    static void report(Sample sample) {
        System.out.println(SAMPLE + sample);
    }

    static void await(String request) throws IOException {
        System.out.println(request);
        if (INPUT.readLine() == null) {
            throw new EOFException("The benchmark ended before it answered " + request + ".");
        }
    }
}
