package dev.lanner.server;

import dev.lanner.server.cli.ExitCode;

/**
 * Where {@code lanner.jar} starts. It is compiled for Java 8, so that a Java that is too old gets a clear message, and not
 * a linkage error with exit code 1, which means that a queue was empty.
 */
public final class Launcher {
    private static final int OLDEST_JAVA = 17;

    private Launcher() {}

    public static void main(String[] args) {
        String version = System.getProperty("java.specification.version");
        if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA) {
            System.err.printf(
                    "lanner: This needs Java %d or later, but %s is Java %s, so nothing was run. Set JAVA_HOME to a newer one.%n",
                    OLDEST_JAVA, System.getProperty("java.home"), version);
            System.exit(ExitCode.FAILED);
        }
        Main.main(args);
    }
}
