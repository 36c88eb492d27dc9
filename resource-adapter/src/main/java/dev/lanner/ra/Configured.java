package dev.lanner.ra;

import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Settings;
import jakarta.resource.spi.InvalidPropertyException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A started adapter that an administrator configured. WildFly makes one more instance, with no settings and no
 * recovery, for each definition in an application, and tells it nothing of the first. So they meet in this list, which
 * is the adapter's only static state.
 *
 * @param recovered the addresses that have a connection factory, which is what WildFly recovers through
 */
record Configured(String url, Set<String> recovered, Links links) {
    private static final List<Configured> STARTED = new ArrayList<>();

    /** Waits, because at boot WildFly starts the adapter and its applications side by side. */
    static Configured find(@Nullable String wantedUrl, Duration patience) throws InvalidPropertyException {
        long deadline = System.nanoTime() + patience.toNanos();
        synchronized (STARTED) {
            try {
                while (matching(wantedUrl).isEmpty() && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(STARTED, deadline - System.nanoTime());
                }
            } catch (InterruptedException stop) {
                Thread.currentThread().interrupt();
            }
            List<Configured> found = matching(wantedUrl);
            if (found.isEmpty()) {
                throw Settings.invalid(
                        "Url",
                        "A definition in an application uses the queue manager of the configured adapter, but none"
                                + (wantedUrl == null ? "" : " with this Url") + " has started within "
                                + patience.toSeconds() + " s. Run the set-up script, or see why the adapter failed.");
            }
            if (found.stream().map(Configured::url).distinct().count() > 1) {
                throw Settings.invalid(
                        "Url",
                        "Several adapters are configured, so a definition in an application could mean any of them."
                                + " Give a factory the property ra.Url, and declare queues in the server.");
            }
            return found.get(0);
        }
    }

    void publish() {
        synchronized (STARTED) {
            STARTED.add(this);
            STARTED.notifyAll();
        }
    }

    void withdraw() {
        synchronized (STARTED) {
            STARTED.remove(this);
        }
    }

    private static List<Configured> matching(@Nullable String wantedUrl) {
        return STARTED.stream()
                .filter(each -> wantedUrl == null || wantedUrl.equals(each.url))
                .toList();
    }
}
