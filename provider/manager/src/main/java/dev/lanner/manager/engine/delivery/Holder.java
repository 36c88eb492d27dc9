package dev.lanner.manager.engine.delivery;

import dev.lanner.core.error.LannerException;
import dev.lanner.manager.engine.queue.Queue;
import java.util.UUID;

/** The session of a consumer, as delivery sees it. */
public interface Holder {
    UUID client();

    int number();

    Outlet outlet();

    Holdings holdings();

    /**
     * Records that the session may acknowledge this queue's messages automatically.
     *
     * @return the position from which a restarted queue manager knows that
     */
    long mayReplayOn(Queue queue);

    /** Drops the session's link. */
    void dismiss(LannerException cause);
}
