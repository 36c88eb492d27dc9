package dev.lanner.server.trigger;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.operations.Selectors;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Retrieves by rules on the body, which no selector can test: it peeks, and receives a match by its lookup id.
 *
 * <p>A message that was held, or waited for a retry, comes back behind the cursor. Remembering those would take memory for
 * each, so a second cursor retraces the way whenever the queue has changed.
 */
final class Picking implements Source {
    /** After a retracing it rests this many times as long, which bounds the cost of a deep backlog that nothing matches. */
    private static final int REST_FACTOR = 20;

    private static final long REST_NANOS_MIN = TimeUnit.MILLISECONDS.toNanos(50);

    /** In case changes have cancelled out in the queue's figures. */
    private static final long UNCHANGED_NANOS_MAX = TimeUnit.MINUTES.toNanos(10);

    private static final Duration WAIT_SLICE = Duration.ofSeconds(1);

    private final Lock turn = new ReentrantLock();
    private final QueueName queue;
    private final Admin admin;
    private final Cursor ahead;
    private @Nullable Cursor behind;
    private long picks;
    private List<Long> figuresRetraced = List.of();
    private long retracingNanos;
    private long restedAt = System.nanoTime();

    Picking(TriggerDefinition trigger, Client client) {
        queue = trigger.queue;
        admin = client.admin();
        ahead = new Cursor(client.openSession(AcknowledgeMode.AUTOMATIC), queue, trigger.rules);
    }

    @Override
    public Feed openIn(ClientSession session) {
        var last = new AtomicLong();
        return () -> {
            // If its last message has failed and is back already, that goes first.
            long id = last.getAndSet(0);
            WholeMessage message = id != 0 && isAvailable(session, id) ? receive(session, id) : pick(session);
            last.set(message == null ? 0 : Cursor.idOf(message));
            return message;
        };
    }

    private @Nullable WholeMessage pick(ClientSession session) throws InterruptedException {
        turn.lockInterruptibly();
        try {
            WholeMessage match = stepBehind();
            if (match == null) {
                match = ahead.step();
                if (ahead.isAtEnd() && behind == null) {
                    ahead.awaitArrival();
                }
            }
            if (match == null) {
                return null;
            }
            picks++;
            return receive(session, Cursor.idOf(match));
        } finally {
            turn.unlock();
        }
    }

    private @Nullable WholeMessage stepBehind() {
        long started = System.nanoTime();
        if (behind == null && started - restedAt >= 0 && hasChanged(started - restedAt > UNCHANGED_NANOS_MAX)) {
            behind = ahead.retrace();
            retracingNanos = 0;
        }
        if (behind == null) {
            return null;
        }
        WholeMessage match = behind.step();
        if (match == null) {
            retracingNanos += System.nanoTime() - started;
        }
        if (behind.isAtEnd()) {
            behind = null;
            restedAt = System.nanoTime() + Math.max(REST_NANOS_MIN, REST_FACTOR * retracingNanos);
        }
        return match;
    }

    private boolean hasChanged(boolean orIsOverdue) {
        QueueStatus status = admin.describe(queue);
        List<Long> before = figuresRetraced;
        figuresRetraced =
                List.of(picks, status.traffic().arrivals(), status.messages(), status.waiting(), status.held());
        return orIsOverdue || !figuresRetraced.equals(before);
    }

    /** It waits for a message that is there but may not go yet, as in a paused queue, or an ordered one before a retry. */
    private @Nullable WholeMessage receive(ClientSession session, long id) {
        try (ClientConsumer consumer = session.subscribe(queue, Selectors.byLookupId(id))) {
            WholeMessage message = Source.untilCommit(consumer.receive(Duration.ZERO));
            while (message == null && isAvailable(session, id)) {
                message = Source.untilCommit(consumer.receive(WAIT_SLICE));
            }
            return message;
        }
    }

    private boolean isAvailable(ClientSession session, long id) {
        return session.peek(queue, Selectors.byLookupId(id), 0, Duration.ZERO, false) != null;
    }
}
