package dev.lanner.operations;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves, retries or deletes chosen messages. It reaches those that are delayed, wait for a retry or are in a paused queue,
 * but not those that a consumer holds. Each batch is one commit, so a crash loses and copies nothing. A message that
 * cannot go stays where it is, with no attempt charged, and is counted with its reason.
 */
public final class Bulk {
    private final QueueName source;
    private final Action action;
    private final @Nullable QueueName target;

    private enum Action {
        MOVE,
        RETRY,
        DELETE
    }

    private Bulk(QueueName source, Action action, @Nullable QueueName target) {
        this.source = source;
        this.action = action;
        this.target = target;
    }

    /** Each message keeps its id, its time left and the rest of its delay. */
    public static Bulk move(QueueName source, QueueName target) {
        return new Bulk(source, Action.MOVE, target);
    }

    /** From a subqueue such as {@code ;poison} back to its queue, and from any other queue to each message's destination. */
    public static Bulk retry(QueueName source) {
        return new Bulk(source, Action.RETRY, null);
    }

    /** As a purge of these messages alone. */
    public static Bulk delete(QueueName source) {
        return new Bulk(source, Action.DELETE, null);
    }

    /** The watcher hears after each batch. A failure on the way says how far the work had got. */
    public Tally run(Client client, Choice choice, Watcher watcher) {
        try (ClientSession session = client.openSession(AcknowledgeMode.BATCH);
                ClientSession reading = client.openSession(AcknowledgeMode.AUTOMATIC)) {
            session.checkBrowsable(source, choice.selector());
            QueueName name = QueueName.parse(client.admin().describe(source).name());
            QueueName inFamily = targetInFamily(client, session, name);
            boolean sends = action != Action.DELETE && inFamily == null;
            var walk = new Walk(client.admin(), reading, source, choice, sends);
            var tally = new Tally();
            var transfer = new Transfer(client, session, source, tally);
            Consumer<List<WholeMessage>> step = sends
                    ? new Forwarder(client, transfer, name, target)::sendOn
                    : batch -> transfer.settle(batch, inFamily);
            try {
                inBatches(walk, step, tally, watcher);
            } catch (LannerException failure) {
                throw stopped(failure, tally);
            }
            return tally;
        }
    }

    private static void inBatches(Walk walk, Consumer<List<WholeMessage>> step, Tally tally, Watcher watcher) {
        try (var batches = new BatchReader<WholeMessage>(walk::next, message -> message.bytes().length)) {
            while (tally.show(watcher, walk.total())) {
                List<WholeMessage> batch = batches.next();
                if (batch.isEmpty()) {
                    tally.finish(walk, tally.skipped());
                    return;
                }
                step.accept(batch);
            }
        }
    }

    /** Null if the messages have to be sent, or go nowhere. Throws if none of them could go. */
    private @Nullable QueueName targetInFamily(Client client, ClientSession session, QueueName name) {
        if (action == Action.RETRY && name.isJournal()) {
            throw Fields.invalid(
                    "'%s' holds copies of messages that were delivered, so nothing was retried. To send them once more, move them"
                            .formatted(name));
        } else if (target == null) {
            return action == Action.RETRY && name.isSubqueue() ? name.parent() : null;
        } else if (Forwarder.isSame(client, name, target)) {
            throw Fields.invalid("The source and the target are both '%s', so nothing was moved".formatted(name));
        }
        try {
            session.checkMove(source, target);
            return target;
        } catch (LannerException notInFamily) {
            if (!Batches.isRefusal(notInFamily)) {
                throw notInFamily;
            } else if (target.isSubqueue() && !Forwarder.isSame(client, name.parent(), target.parent())) {
                throw Fields.invalid(
                        "'%s' takes messages only from '%s' and its subqueues, so nothing was moved. Move them to '%2$s' first"
                                .formatted(target, target.parent()));
            }
            session.sender().check(target);
            return null;
        }
    }

    private LannerException stopped(LannerException failure, Tally tally) {
        if (tally.done() == 0 && failure.code() != ErrorCode.OUTCOME_UNKNOWN) {
            return new LannerException(
                    failure.code(), "%s No message has left '%s'.".formatted(Batches.cause(failure), source), failure);
        }
        return new LannerException(
                failure.code(),
                "%s %s%d messages have left '%s'. Nothing is lost or copied, so it is safe to run this again."
                        .formatted(
                                Batches.cause(failure),
                                failure.code() == ErrorCode.OUTCOME_UNKNOWN ? "At least " : "",
                                tally.done(),
                                source),
                failure);
    }
}
