package dev.lanner.client.protocol;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The queues that were found on this link, so that using one again needs no round trip. */
public final class KnownQueues {
    private static final int REMEMBERED_MAX = 16_384;

    private final Map<QueueName, Long> uses = new HashMap<>();
    private final Set<QueueName> receivable = new HashSet<>();
    private final Function<QueueName, String> howToCreate;

    KnownQueues(Function<QueueName, String> howToCreate) {
        this.howToCreate = howToCreate;
    }

    /** What the queue manager answered when the queue was opened, or 0. */
    public long uses(QueueName queue) {
        return uses.getOrDefault(queue, 0L);
    }

    public boolean isReceivable(QueueName queue) {
        return receivable.contains(queue);
    }

    public void opened(QueueName queue, long answer) {
        if (uses.size() >= REMEMBERED_MAX) {
            uses.clear();
        }
        uses.put(queue, answer);
    }

    public void forget(QueueName queue) {
        uses.remove(queue);
        receivable.remove(queue);
    }

    /** Only an ordinary queue, because its subqueues and its journal go when it does. */
    void addReceivable(QueueName queue) {
        if (receivable.size() >= REMEMBERED_MAX) {
            receivable.clear();
        }
        if (queue.isOrdinary() && !queue.isTopic()) {
            receivable.add(queue);
        }
    }

    public void clear() {
        uses.clear();
        receivable.clear();
    }

    /** Forgets the queue that a refusal is about, and says how to create it if it is missing. */
    LannerException explain(Response.Refused refused, Operation operation) {
        String name = queueUsedBy(operation);
        String advice = "";
        if (name != null) {
            QueueName queue = QueueName.parse(name);
            forget(queue);
            if (refused.code() == ErrorCode.QUEUE_NOT_FOUND
                    && !queue.isTemporary()
                    && !queue.isSubscription()
                    && queue.address() instanceof QueueName.Path) {
                advice = " " + howToCreate.apply(queue.parent());
            }
        } else if (operation instanceof SessionOperation.Commit) {
            uses.clear(); // Any of its queues may be the cause.
        }
        return new LannerException(refused.code(), refused.cause() + advice);
    }

    private static @Nullable String queueUsedBy(Operation operation) {
        if (operation instanceof SessionOperation.Send send) {
            return send.queue();
        } else if (operation instanceof SessionOperation.Open open) {
            return open.queue();
        } else if (operation instanceof ConsumerOperation.Subscribe subscribe) {
            return subscribe.queue();
        }
        return operation instanceof MessageOperation.Browse browse ? browse.queue() : null;
    }
}
