package dev.lanner.client;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueuedMessage;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a queue's messages in order, a page at a time, without taking them. It belongs to one thread at a time. */
public final class Browser {
    private static final System.Logger LOG = System.getLogger("dev.lanner.client");

    private final Peeks peeks;
    private final MessageOperation.Way way;
    private final Deque<WholeMessage> page = new ArrayDeque<>();
    private long after;
    private boolean ended;

    Browser(Peeks peeks, MessageOperation.Way way, long after) {
        this.peeks = peeks;
        this.way = way;
        this.after = after;
        peeks.caller().exchange.run(this::turnPage);
    }

    /** The next message, or null at the end. */
    public @Nullable WholeMessage next() {
        while (page.isEmpty() && !ended) {
            peeks.caller().exchange.run(this::turnPage);
        }
        return page.poll();
    }

    /** Fetches a long message's parts at once, because the session's next page ends its hold on that message. */
    private void turnPage() {
        List<QueuedMessage> messages = peeks.page(way, after);
        ended = messages.isEmpty();
        for (QueuedMessage message : messages) {
            try {
                WholeMessage whole = Parts.fetchPeeked(peeks.caller(), message);
                if (whole == null) {
                    return;
                }
                page.add(whole);
            } catch (LannerException failure) {
                if (failure.code() != ErrorCode.STORE_DAMAGED) {
                    throw failure;
                }
                LOG.log(
                        Level.WARNING,
                        "A browser of ''{0}'' skips a message. {1}",
                        peeks.queue(),
                        failure.getMessage());
            }
            after = message.ref().lookupId();
        }
    }
}
