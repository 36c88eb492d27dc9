package dev.lanner.conformance;

import dev.lanner.narayana.Jta;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;

/** Narayana starts once in a JVM, so it is left running. */
public final class Narayana {
    /** A timeout provokes warnings. The fields keep the loggers, and so their settings, alive. */
    private static final List<Logger> LOGS =
            List.of(Logger.getLogger("com.arjuna"), Logger.getLogger("org.jboss.narayana"));

    public static final Jta JTA = start();

    private Narayana() {}

    private static Jta start() {
        LOGS.forEach(log -> log.setUseParentHandlers(false));
        try {
            return Jta.start("test", Files.createTempDirectory(Path.of("target"), "jta"));
        } catch (IOException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
