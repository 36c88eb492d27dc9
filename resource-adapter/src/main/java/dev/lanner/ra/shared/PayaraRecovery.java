package dev.lanner.ra.shared;

import dev.lanner.core.error.LannerException;
import java.util.Set;
import javax.transaction.xa.XAException;

/**
 * Payara recovers once, as it starts, and takes a resource that fails then for one with nothing in doubt. It drops the
 * transactions from its log, so their branches stay in doubt until its next start rolls them back, even those that the
 * database has committed. Its recovery therefore must not be allowed to go on without the queue manager.
 */
public final class PayaraRecovery {
    /** The first connects to each resource, and the second scans them. */
    private static final Set<String> THREADS = Set.of("Recovery Helper Thread", "JTS Resync Thread");

    /** A call that needs the queue manager. */
    public interface Attempt<T, E extends Exception> {
        T make() throws E;
    }

    private PayaraRecovery() {}

    /** In Payara's recovery, tries each second until it works or the adapter stops. Elsewhere, tries once. */
    public static <T, E extends Exception> T insist(Links links, Attempt<T, E> attempt) throws E {
        if (!THREADS.contains(Thread.currentThread().getName())) {
            return attempt.make();
        }
        var trouble = new Trouble();
        while (true) {
            try {
                T result = attempt.make();
                trouble.over("Payara's recovery has reached the queue manager.");
                return result;
            } catch (Exception failure) {
                if (!(failure instanceof LannerException || failure instanceof XAException) || !links.pause()) {
                    throw failure;
                }
                trouble.report(
                        "Payara's recovery is waiting for the queue manager, and new XA transactions wait for recovery.",
                        failure);
            }
        }
    }
}
