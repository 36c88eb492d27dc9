package dev.lanner.server.trigger;

import dev.lanner.client.Browser;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.operations.Selectors;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Looks at each available message once, the most urgent first. Within a priority's band lookup ids ascend with arrival, so
 * one mark for each band is all that it keeps. For one thread at a time.
 */
final class Cursor {
    static final int BANDS = MessageRef.band(Long.MAX_VALUE) + 1;
    private static final long BAND_END = (1L << MessageRef.SEQUENCE_BITS) - 1;
    private static final int MISSES_BEFORE_PAGING = 4;
    private static final int STEP_MESSAGES_MAX = 512;
    private static final int STEP_BYTES_MAX = 4 * 1024 * 1024;

    /** What arrives between a step and the wait after it is found when that wait ends, so waits start short. */
    private static final long WAIT_MILLIS_FIRST = 2;

    private static final long WAIT_MILLIS_MAX = 1000;

    private final ClientSession session;
    private final QueueName queue;
    private final Rules rules;
    private final @Nullable Skipped skipped;
    private final long[] marks = new long[BANDS];
    private final long[] limits = new long[BANDS];
    private boolean atEnd;
    private int misses;
    private long waitMillis = WAIT_MILLIS_FIRST;

    Cursor(ClientSession session, QueueName queue, Rules rules) {
        this(session, queue, rules, null);
    }

    /** A cursor that also looks at the messages that consumers hold, in place of passing over them. */
    static Cursor withHeld(ClientSession session, QueueName queue, Rules rules) {
        return new Cursor(session, queue, rules, new Skipped(session, queue));
    }

    private Cursor(ClientSession session, QueueName queue, Rules rules, @Nullable Skipped skipped) {
        this.skipped = skipped;
        this.session = session;
        this.queue = queue;
        this.rules = rules;
        Arrays.fill(limits, Long.MAX_VALUE);
    }

    /** A cursor over just what this one has passed. */
    Cursor retrace() {
        var again = new Cursor(session, queue, rules);
        System.arraycopy(marks, 0, again.limits, 0, BANDS);
        return again;
    }

    /** Goes on a bounded way, and gives the match that it stops at, if any. */
    @Nullable
    WholeMessage step() {
        WholeMessage head = firstUnseen();
        atEnd = head == null;
        if (head == null) {
            return null;
        }
        waitMillis = WAIT_MILLIS_FIRST;
        long id = skipped == null ? idOf(head) : skipped.firstAfter(marks[MessageRef.band(idOf(head))], idOf(head));
        WholeMessage whole = id != idOf(head) || rules.headers().matches(head.queued()) ? fetch(id) : null;
        marks[MessageRef.band(id)] = id;
        if (whole != null && !rules.matching(whole).isEmpty()) {
            misses = 0;
            return whole;
        }
        if (misses == MISSES_BEFORE_PAGING) {
            skipMismatches(MessageRef.band(id));
        } else {
            misses++;
        }
        return null;
    }

    /** Whether the last step found nothing new. */
    boolean isAtEnd() {
        return atEnd;
    }

    /** A peek that waits beyond the end is answered by the next arrival, wherever that lands. */
    void awaitArrival() {
        session.peek(queue, "", Long.MAX_VALUE, Duration.ofMillis(waitMillis), false);
        waitMillis = Math.min(WAIT_MILLIS_MAX, waitMillis * 2);
    }

    static long idOf(WholeMessage message) {
        return message.queued().ref().lookupId();
    }

    private @Nullable WholeMessage firstUnseen() {
        long after = 0;
        while (true) {
            WholeMessage head = session.peek(queue, "", after, Duration.ZERO, false);
            if (head == null) {
                return null;
            }
            long id = idOf(head);
            if (id > limits[MessageRef.band(id)]) {
                after = id | BAND_END;
            } else if (id <= marks[MessageRef.band(id)]) {
                after = marks[MessageRef.band(id)];
            } else {
                return head;
            }
        }
    }

    private @Nullable WholeMessage fetch(long id) {
        try {
            String selector = Selectors.byLookupId(id);
            // The peek comes first, because it waits until a delayed message that is due has its new id.
            WholeMessage available = session.peek(queue, selector, 0, Duration.ZERO, true);
            return available != null || skipped == null
                    ? available
                    : session.inventory(queue, selector, 0, true).next();
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.STORE_DAMAGED) {
                throw failure;
            }
            Status.LOG.log(Level.WARNING, "A trigger on ''{0}'' skips a message. {1}", queue, failure.getMessage());
            return null;
        }
    }

    private void skipMismatches(int band) {
        Browser rest = skipped == null
                ? session.browse(queue, "", marks[band], rules.readBodies())
                : session.inventory(queue, "", marks[band], rules.readBodies());
        long bytes = 0;
        for (int count = 0; count < STEP_MESSAGES_MAX && bytes < STEP_BYTES_MAX; count++) {
            WholeMessage next = rest.next();
            if (next == null
                    || MessageRef.band(idOf(next)) != band
                    || !rules.matching(next).isEmpty()) {
                return;
            }
            marks[band] = idOf(next);
            bytes += next.bytes().length;
        }
    }
}
