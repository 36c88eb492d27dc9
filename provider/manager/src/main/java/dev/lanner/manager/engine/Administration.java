package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import java.util.ArrayList;
import java.util.Iterator;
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
        long value = 0;
        if (operation instanceof Operation.CreateQueue create) {
            create(QueueName.parse(create.queue()), create);
        } else if (operation instanceof Operation.SetQueue set) {
            Queue queue = find(set.queue());
            if (queue.definition().revision() == set.revision()) {
                queues.change(queue, set.settings(), set.properties());
                value = 1;
            }
        } else if (operation instanceof Operation.SetMachineQuota quota) {
            queues.quotas().setMachineQuota(quota.bytes());
        } else if (operation instanceof Operation.DeleteQueue delete) {
            value = delete(find(delete.queue()));
        } else if (operation instanceof Operation.PurgeQueue purge) {
            Queue queue = find(purge.queue());
            value = queues.purge(queue);
            services.dispatchers().recallReadAhead(queue);
        } else if (operation instanceof Operation.PauseQueue pause) {
            find(pause.queue()).setPaused(pause.paused());
        } else {
            throw new IllegalArgumentException("No rule for " + operation);
        }
        log.applied(number, value);
        return value;
    }

    QueueStatus describe(String name) {
        return QueueReport.of(find(name), services);
    }

    MachineStatus describeMachine() {
        return new MachineStatus(
                services.identity(),
                services.options().machineName().get(),
                queues.quotas().machineBytes(),
                queues.quotas().machineQuota());
    }

    List<QueueStatus> list(String after) {
        List<QueueStatus> page = new ArrayList<>();
        int names = 0;
        for (Iterator<Queue> rest = queues.after(after).iterator(); rest.hasNext() && names < LIST_PAGE; ) {
            QueueStatus status = QueueReport.of(rest.next(), services);
            page.add(status);
            names += 1 + status.subqueues().size();
        }
        return page;
    }

    private void create(QueueName name, Operation.CreateQueue create) {
        requireOwnIfTemporary(name);
        Queue queue = queues.create(name, create.settings(), create.properties());
        if (name.isTemporary()) {
            client.temporaryQueues().add(queue);
        }
    }

    private long delete(Queue queue) {
        QueueName name = queue.name();
        if (!name.isOrdinary()) {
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
