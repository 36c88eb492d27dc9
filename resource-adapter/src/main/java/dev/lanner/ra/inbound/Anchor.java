package dev.lanner.ra.inbound;

import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.Membership;
import dev.lanner.ra.shared.Detached;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Route;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that takes nothing, and keeps a bean's subscription from its activation to its deactivation. Without it, one
 * that is not durable would end whenever no worker had a consumer open.
 */
final class Anchor {
    private static final Access TAKES_NOTHING = new Access(false, false, false, 0);
    private static final Duration LIFT_WAIT = Duration.ofSeconds(2);

    final Membership membership;

    private final Links links;
    private final QueueName topic;
    private final String selector;
    private @Nullable Hold hold;
    private boolean lifted;

    private record Hold(Links.Link link, ClientSession session) {
        /** A queue manager that is away ends the subscription by itself. */
        void letGo() {
            Detached.runWithin(LIFT_WAIT, () -> {
                try (link) {
                    session.close();
                }
            });
        }
    }

    Anchor(Links links, QueueName topic, String selector, Membership membership) {
        this.links = links;
        this.topic = topic;
        this.selector = selector;
        this.membership = membership;
    }

    /** Takes a new hold before it lets go of the last, which a revoked right or a changed password may have ended. */
    void drop(Route route) {
        Links.Link link = links.share(route);
        Hold unwanted;
        try {
            unwanted = new Hold(link, link.connected().openSession(AcknowledgeMode.AUTOMATIC));
        } catch (LannerException failure) {
            link.close();
            throw failure;
        }
        try {
            unwanted.session.subscribe(topic, selector, TAKES_NOTHING, membership);
            unwanted = swap(unwanted);
        } finally {
            if (unwanted != null) {
                unwanted.letGo();
            }
        }
    }

    /** For good. */
    void lift() {
        Hold last;
        synchronized (this) {
            lifted = true;
            last = hold;
            hold = null;
        }
        if (last != null) {
            last.letGo();
        }
    }

    private synchronized @Nullable Hold swap(Hold next) {
        if (lifted) {
            return next;
        }
        Hold last = hold;
        hold = next;
        return last;
    }
}
