package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import java.util.List;

/** A session's commands that create, change and describe queues. */
final class Administration {
    private static final int LIST_PAGE = 1000;

    private final SessionLog log;
    private final Client client;
    private final Services services;
    private final Queues queues;

    Administration(SessionLog log, Client client, Services services) {
        this.log = log;
        this.client = client;
        this.services = services;
        queues = services.queues();
    }

    /** Returns the answer's value. */
    long change(Operation operation, long number) {
        long messages = 0;
        if (operation instanceof Operation.CreateQueue create) {
            create(QueueName.parse(create.queue()), create.settings());
        } else if (operation instanceof Operation.DeleteQueue delete) {
            messages = delete(find(delete.queue()));
        } else if (operation instanceof Operation.PurgeQueue purge) {
            Queue queue = find(purge.queue());
            messages = queues.purge(queue);
            services.dispatchers().recallReadAhead(queue);
        } else if (operation instanceof Operation.PauseQueue pause) {
            find(pause.queue()).setPaused(pause.paused());
        } else {
            throw new IllegalArgumentException("No rule for " + operation);
        }
        log.applied(number, messages);
        return messages;
    }

    QueueStatus describe(String name) {
        return QueueReport.of(find(name), services);
    }

    List<QueueStatus> list(String after) {
        return queues.after(after)
                .limit(LIST_PAGE)
                .map(queue -> QueueReport.of(queue, services))
                .toList();
    }

    private void create(QueueName name, QueueSettings settings) {
        requireOwnIfTemporary(name);
        Queue queue = queues.create(name, settings);
        if (name.isTemporary()) {
            client.temporaryQueues().add(queue);
        }
    }

    private long delete(Queue queue) {
        QueueName name = queue.name();
        if (name.isPoison() || name.isSystem()) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Queue '%s' belongs to the queue manager and cannot be deleted. Purge it instead.".formatted(name));
        }
        requireOwnIfTemporary(name);
        if (name.isTemporary() && services.dispatchers().consumersOf(queue) > 0) {
            throw new LannerException(
                    ErrorCode.QUEUE_IN_USE,
                    "Temporary queue '%s' was not deleted: close its consumers first.".formatted(name));
        }
        client.temporaryQueues().remove(queue);
        return queues.delete(queue);
    }

    private void requireOwnIfTemporary(QueueName name) {
        if (name.isTemporary() && !client.id().equals(name.owner())) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Temporary queue '%s' belongs to another connection, and ends with it.".formatted(name));
        }
    }

    private Queue find(String name) {
        return queues.find(name, false);
    }
}
