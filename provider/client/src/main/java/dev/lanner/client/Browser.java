package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a queue's messages in order, a page at a time, without taking them. It belongs to one thread at a time. */
public final class Browser {
    private static final System.Logger LOG = System.getLogger("dev.lanner.client");

    private final Caller caller;
    private final QueueName queue;
    private final String selector;
    private final MessageOperation.Way way;
    private final boolean bodies;
    private final Deque<WholeMessage> page = new ArrayDeque<>();
    private long after;
    private boolean ended;

    Browser(Caller caller, QueueName queue, String selector, MessageOperation.Way way, long after, boolean bodies) {
        this.way = way;
        this.after = after;
        this.bodies = bodies;
        this.caller = caller;
        this.queue = queue;
        this.selector = selector;
        caller.exchange.run(this::turnPage);
    }

    /** The next message, or null at the end. */
    public @Nullable WholeMessage next() {
        while (page.isEmpty() && !ended) {
            caller.exchange.run(this::turnPage);
        }
        return page.poll();
    }

    /** Fetches a long message's parts at once, because the session's next page ends its hold on that message. */
    private void turnPage() {
        Operation browse = new MessageOperation.Browse(queue.toString(), selector, after, way, 0, bodies);
        List<QueuedMessage> messages = caller.complete(Call.Kind.QUESTION, browse, caller.deadline())
                .answer(Response.Page.class)
                .messages();
        ended = messages.isEmpty();
        for (QueuedMessage message : messages) {
            try {
                WholeMessage whole = Parts.fetchPeeked(caller, message);
                if (whole == null) {
                    return;
                }
                page.add(whole);
            } catch (LannerException failure) {
                if (failure.code() != ErrorCode.STORE_DAMAGED) {
                    throw failure;
                }
                LOG.log(Level.WARNING, "A browser of ''{0}'' skips a message. {1}", queue, failure.getMessage());
            }
            after = message.ref().lookupId();
        }
    }
}
