package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Response;
import java.util.ArrayList;
import java.util.List;

/** Creates, inspects and removes queues. A change is on disk when its call returns. */
public final class Admin {
    private final Caller caller;

    Admin(Caller caller) {
        this.caller = caller;
    }

    public void create(QueueName queue, QueueSettings settings) {
        change(new Operation.CreateQueue(queue.toString(), settings));
        caller.exchange.run(() -> caller.connection.queueCreated(queue));
    }

    /** Deletes the queue with its subqueues, and says how many messages went with them. */
    public long delete(QueueName queue) {
        long messages = change(new Operation.DeleteQueue(queue.toString())).value();
        caller.exchange.run(() -> caller.connection.queueDeleted(queue));
        return messages;
    }

    /** Says how many messages it removed. */
    public long purge(QueueName queue) {
        return change(new Operation.PurgeQueue(queue.toString())).value();
    }

    public void pause(QueueName queue) {
        change(new Operation.PauseQueue(queue.toString(), true));
    }

    public void resume(QueueName queue) {
        change(new Operation.PauseQueue(queue.toString(), false));
    }

    public QueueStatus describe(QueueName queue) {
        return ask(new Operation.DescribeQueue(queue.toString())).get(0);
    }

    /** Every queue, in order of name. */
    public List<QueueStatus> list() {
        List<QueueStatus> all = new ArrayList<>();
        List<QueueStatus> page = ask(new Operation.ListQueues(""));
        while (!page.isEmpty()) {
            all.addAll(page);
            page = ask(new Operation.ListQueues(page.get(page.size() - 1).name()));
        }
        return all;
    }

    private Call change(Operation operation) {
        return caller.call(Call.Kind.CHANGE, operation);
    }

    private List<QueueStatus> ask(Operation operation) {
        return caller.call(Call.Kind.QUESTION, operation)
                .answer(Response.Queues.class)
                .queues();
    }
}
