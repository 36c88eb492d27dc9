package dev.lanner.ra.shared;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.operations.declare.Declarations;
import java.lang.System.Logger.Level;

/** The adapter's declarations file, which is applied once, as soon as its queue manager can be reached. */
final class Declared {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");

    private enum State {
        EXPECTED,
        WAITING,
        OVER
    }

    private final Links links;
    private final LannerUrl url;
    private final Declarations declarations;
    private final Trouble trouble = new Trouble();
    private volatile State state = State.EXPECTED;

    Declared(Links links, LannerUrl url, Declarations declarations) {
        this.links = links;
        this.url = url;
        this.declarations = declarations;
    }

    boolean holdsBack(LannerUrl other) {
        return state != State.OVER && url.address().equals(other.address());
    }

    boolean isWaiting() {
        return state == State.WAITING;
    }

    /** Throws for anything but an outage. */
    synchronized void applyAtStart() {
        declarations.notesOnUnread().forEach(note -> LOG.log(Level.WARNING, "{0}", note));
        attempt();
    }

    /** The adapter has started by now, so a failure can only be logged. */
    synchronized void retry() {
        try {
            if (isWaiting()) {
                attempt();
            }
        } catch (LannerException failure) {
            state = State.OVER;
            if (!links.isClosed()) {
                LOG.log(Level.ERROR, "The declarations were not applied. {0}", failure.getMessage());
            }
        }
    }

    private void attempt() {
        try (Links.Link link = links.share(links.adapterLogin.routesTo(url).get(0))) {
            declarations.applyAtStart(
                    link.connected(),
                    change -> LOG.log(Level.INFO, "{0}", change),
                    warning -> LOG.log(Level.WARNING, "{0}", warning));
            state = State.OVER;
        } catch (LannerException failure) {
            if (!Chores.OUTAGES.contains(failure.code())) {
                throw failure;
            }
            state = State.WAITING;
            trouble.report("Waiting to apply the declarations.", failure);
        }
    }
}
