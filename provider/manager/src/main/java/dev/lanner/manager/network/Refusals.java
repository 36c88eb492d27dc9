package dev.lanner.manager.network;

import dev.lanner.core.error.LannerException;
import dev.lanner.manager.engine.security.Audit;
import dev.lanner.manager.engine.security.Ration;
import java.net.InetAddress;
import java.util.concurrent.TimeUnit;

/** Reports the links that one port turns away. Strangers cause these lines, so they are few. Only its loop calls it. */
final class Refusals {
    private static final System.Logger LOG = System.getLogger(Refusals.class.getName());
    private static final int LINES_PER_MINUTE = 30;

    private final Audit audit;
    private final Ration logLines = new Ration(LINES_PER_MINUTE);
    private final Ration auditLines = new Ration(LINES_PER_MINUTE);

    Refusals(Audit audit) {
        this.audit = audit;
    }

    void closed(InetAddress peer, LannerException cause) {
        long skipped = logLines.take(nowMillis());
        if (skipped >= 0) {
            String others = skipped == 0 ? "" : ", and " + skipped + " before it that were not logged";
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Closed the link from {0}{1}. {2}",
                    peer.getHostAddress(),
                    others,
                    cause.getMessage());
        }
    }

    void badCertificate(InetAddress peer) {
        long skipped = auditLines.take(nowMillis());
        if (skipped >= 0) {
            audit.record("certificate-refused user='' from='" + peer.getHostAddress() + "'"
                    + (skipped == 0 ? "" : " unlogged='" + skipped + "'"));
        }
    }

    private static long nowMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
