package dev.lanner.ra.shared;

import dev.lanner.core.error.LannerException;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;

/** Logs a failure that is being retried: each kind at once and then at most once a minute, and when it is over. */
public final class Trouble {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");
    private static final long INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Map<Object, Long> loggedNanos = new HashMap<>();
    private volatile boolean logged;

    public synchronized void report(String effect, Throwable cause) {
        LannerException known = cause instanceof LannerException ours
                ? ours
                : cause instanceof XAException && cause.getCause() instanceof LannerException wrapped ? wrapped : null;
        Object kind = known == null ? Throwable.class : known.code();
        Long last = loggedNanos.get(kind);
        if (last == null || System.nanoTime() - last >= INTERVAL_NANOS) {
            loggedNanos.put(kind, System.nanoTime());
            logged = true;
            if (known != null) {
                LOG.log(Level.WARNING, "{0} {1}", effect, known.getMessage());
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
