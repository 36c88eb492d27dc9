package dev.lanner.ra.shared;

import dev.lanner.core.error.LannerException;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;

/** Logs a failure that is being retried: at once, then at most once a minute, and when it is over. */
public final class Trouble {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");
    private static final long INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);

    private long loggedNanos = System.nanoTime() - INTERVAL_NANOS;
    private volatile boolean logged;

    public synchronized void report(String effect, Throwable cause) {
        if (System.nanoTime() - loggedNanos >= INTERVAL_NANOS) {
            loggedNanos = System.nanoTime();
            logged = true;
            if (cause instanceof LannerException) {
                LOG.log(Level.WARNING, "{0} {1}", effect, cause.getMessage());
            } else {
                LOG.log(Level.WARNING, effect, cause);
            }
        }
    }

    public void over(String news) {
        if (logged) {
            logged = false;
            LOG.log(Level.INFO, "{0}", news);
        }
    }
}
