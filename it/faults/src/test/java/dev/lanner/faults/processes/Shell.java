package dev.lanner.faults.processes;

import dev.lanner.faults.Jar;
import java.io.IOException;
import java.util.List;

final class Shell {
    private Shell() {}

    /** Gives what the command printed, and throws if it fails. */
    static String run(String... command) throws IOException, InterruptedException {
        Jar.Result result = Jar.run(new ProcessBuilder(command).redirectErrorStream(true));
        if (result.exitCode() != 0) {
            throw new IOException(List.of(command) + " failed: " + result.output());
        }
        return result.output();
    }
}
