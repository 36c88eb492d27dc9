package dev.lanner.client.protocol;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;

/** The work that a session has done since its last commit or rollback. */
final class Transaction {
    private int sends;
    private boolean received;
    private boolean doomed;

    static LannerException cutByLostLink() {
        return new LannerException(
                ErrorCode.ROLLED_BACK,
                "The link to the queue manager was lost, so the work since the last commit was rolled back:"
                        + " nothing was sent as part of it, and what was received will be delivered again.");
    }

    void sent() {
        sends++;
    }

    void received() {
        received = true;
    }

    int sends() {
        return sends;
    }

    boolean hasWork() {
        return sends > 0 || received;
    }

    /** Whether some of the work is gone, so that the rest must not be committed. */
    boolean isDoomed() {
        return doomed;
    }

    void linkLost() {
        doomed = hasWork();
    }

    void end() {
        sends = 0;
        received = false;
        doomed = false;
    }
}
