package dev.lanner.msmq;

import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.LannerException;
import java.lang.System.Logger.Level;
import java.lang.ref.Cleaner;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The threads that work for queue objects. None exists until it is needed, and no idle one keeps a JVM alive. */
final class Background {
    static final Executor THREADS = Executors.newCachedThreadPool(work -> Daemons.create("message-queue", work));

    private static final System.Logger LOG = System.getLogger("dev.lanner.msmq");

    private static final class Collector {
        static final Cleaner CLEANER = Cleaner.create();
    }

    private Background() {}

    /** Runs the step once the object is unreachable, or when the result is cleaned. The step must not refer to it. */
    static Cleaner.Cleanable whenAbandoned(Object object, Runnable step) {
        return Collector.CLEANER.register(object, () -> logFailure(step));
    }

    /** For a close that must wait until its caller's listener has returned. The JVM stays until it is done. */
    static void finishClosing(Runnable step) {
        Daemons.createUserThread("message-queue-close", () -> logFailure(step)).start();
    }

    /** For tidying up, whose failure has no caller to go to. */
    static void logFailure(Runnable step) {
        try {
            step.run();
        } catch (LannerException | MessageQueueException failure) {
            LOG.log(Level.WARNING, "While closing a session: {0}", failure.getMessage());
        }
    }
}
