package dev.lanner.operations;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.client.Admin;
import dev.lanner.client.Browser;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueueStatus;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Goes once through the chosen messages that a queue held at the start, whatever their state. It passes over later
 * arrivals, so it ends even if each message comes straight back.
 */
final class Walk {
    private final Admin admin;
    private final ClientSession session;
    private final QueueName queue;
    private final Choice choice;
    private final boolean bodies;
    private final QueueStatus start;
    private final Iterator<Long> lookupIds;
    private final List<Long> missing = new ArrayList<>();
    private final DelayedSeen delayed = new DelayedSeen();

    private @Nullable Browser browser;
    private long fromSequence;
    private long untilSequence;
    private int band;
    private long seen;
    private boolean catchingUp;
    private long uncertain;

    Walk(Admin admin, ClientSession session, QueueName queue, Choice choice, boolean bodies) {
        this.admin = admin;
        this.session = session;
        this.queue = queue;
        this.choice = choice;
        this.bodies = bodies;
        session.checkBrowsable(queue, choice.selector());
        start = admin.describe(queue);
        untilSequence = start.nextSequence();
        lookupIds = requireNonNullElse(choice.lookupIds(), List.<Long>of()).iterator();
    }

    /** 0 if it is not known. */
    long total() {
        long all = choice.lookupIds() != null ? choice.lookupIds().size() : choice.takesAll() ? start.messages() : 0;
        return Math.min(all, choice.limit());
    }

    /** Null at the end. */
    @Nullable
    WholeMessage next() {
        if (seen == choice.limit()) {
            return null;
        }
        WholeMessage message = choice.lookupIds() != null ? nextNamed() : nextMatch();
        seen += message == null ? 0 : 1;
        return message;
    }

    /** The lookup ids that no message had. */
    List<Long> missing() {
        return missing;
    }

    /**
     * At the end: how many messages are there, and may have been meant, but could not be read.
     *
     * @param left how many of those that it has passed on may still be in the queue
     */
    long unseen(long left) {
        if (choice.lookupIds() != null || seen == choice.limit()) {
            return uncertain;
        }
        QueueStatus end = admin.describe(queue);
        long inDoubt = Math.min(start.inDoubt(), end.inDoubt());
        if (!choice.takesAll()) {
            // What cannot be read cannot be tested against the selector, so it may have been meant.
            return uncertain + (end.mayHaveDamage() ? Math.max(inDoubt, countUnreadable()) : inDoubt);
        }
        long arrived = end.traffic().arrivals() - start.traffic().arrivals();
        boolean restarted = arrived < 0 || arrived < end.messages() - start.messages();
        long stayed = restarted ? 0 : end.messages() - arrived;
        return Math.max(inDoubt + uncertain, stayed - left);
    }

    private long countUnreadable() {
        var all = new Walk(admin, session, queue, Choice.ALL, false);
        long readable = 0;
        while (all.next() != null) {
            readable++;
        }
        return all.unseen(readable);
    }

    private @Nullable WholeMessage nextNamed() {
        while (lookupIds.hasNext()) {
            long id = lookupIds.next();
            WholeMessage message = session.inventory(queue, Selectors.byLookupId(id), 0, bodies)
                    .next();
            if (message != null) {
                return message;
            }
            missing.add(id);
        }
        return null;
    }

    /** A delayed message arrives anew when it is due, perhaps before the walk has reached it. A second round finds those. */
    private @Nullable WholeMessage nextMatch() {
        if (!catchingUp) {
            WholeMessage message = nextInRange();
            if (message != null) {
                delayed.note(message);
                return message;
            } else if (start.waiting() == 0) {
                return null;
            }
            catchingUp = true;
            fromSequence = untilSequence;
            untilSequence = admin.describe(queue).nextSequence();
            band = 0;
        }
        for (WholeMessage message; (message = nextInRange()) != null; ) {
            boolean cameDue = MessageView.of(message.bytes()).deliveryDelayMillis() > 0
                    && message.queued().millisToWait() == 0;
            if (cameDue && !delayed.has(message)) {
                if (delayed.isComplete()) {
                    return message;
                }
                uncertain++;
            }
        }
        return null;
    }

    private @Nullable WholeMessage nextInRange() {
        while (band < MessageRef.BANDS) {
            if (browser == null) {
                long first = (long) band << MessageRef.SEQUENCE_BITS | fromSequence;
                browser = session.inventory(queue, choice.selector(), Math.max(0, first - 1), bodies);
            }
            WholeMessage message = browser.next();
            long id = message == null ? 0 : message.queued().ref().lookupId();
            long sequence = MessageRef.sequence(id);
            if (message != null && sequence >= fromSequence && sequence < untilSequence) {
                return message;
            }
            band = message == null ? MessageRef.BANDS : MessageRef.band(id) + (sequence < fromSequence ? 0 : 1);
            browser = null;
        }
        return null;
    }
}
