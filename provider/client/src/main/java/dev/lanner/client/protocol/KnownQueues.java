package dev.lanner.client.protocol;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The queues that were found on this link, so that using one again needs no round trip. */
public final class KnownQueues {
    private static final int REMEMBERED_MAX = 16_384;

    private final Set<QueueName> sendable = new HashSet<>();
    private final Set<QueueName> receivable = new HashSet<>();
    private final Function<QueueName, String> howToCreate;

    KnownQueues(Function<QueueName, String> howToCreate) {
        this.howToCreate = howToCreate;
    }

    public boolean isSendable(QueueName queue) {
        return sendable.contains(queue);
    }

    public boolean isReceivable(QueueName queue) {
        return receivable.contains(queue);
    }

    public void addSendable(QueueName queue) {
        add(sendable, queue);
    }

    public void forget(QueueName queue) {
        sendable.remove(queue);
        receivable.remove(queue);
        receivable.remove(queue.poison());
    }

    void addReceivable(QueueName queue) {
        add(receivable, queue);
    }

    void clear() {
        sendable.clear();
        receivable.clear();
    }

    /** Forgets the queue that a refusal is about, and says how to create it if it is missing. */
    LannerException explain(Response.Refused refused, Operation operation) {
        String name = queueUsedBy(operation);
        String advice = "";
        if (name != null) {
            QueueName queue = QueueName.parse(name);
            forget(queue);
            if (refused.code() == ErrorCode.QUEUE_NOT_FOUND && !queue.isTemporary()) {
                advice = " " + howToCreate.apply(queue.parent());
            }
        } else if (operation instanceof Operation.Commit) {
            sendable.clear(); // Any of its queues may be the cause.
        }
        return new LannerException(refused.code(), refused.cause() + advice);
    }

    private static void add(Set<QueueName> queues, QueueName queue) {
        if (queues.size() >= REMEMBERED_MAX) {
            queues.clear();
        }
        queues.add(queue);
    }

    private static @Nullable String queueUsedBy(Operation operation) {
        if (operation instanceof Operation.Send send) {
            return send.queue();
        } else if (operation instanceof Operation.Open open) {
            return open.queue();
        } else if (operation instanceof Operation.Subscribe subscribe) {
            return subscribe.queue();
        }
        return operation instanceof Operation.Browse browse ? browse.queue() : null;
    }
}
