package dev.lanner.manager.engine;

import dev.lanner.core.name.Durations;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.manager.engine.queue.Damage;
import dev.lanner.manager.engine.queue.Definition;
import dev.lanner.manager.engine.queue.Directory;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Totals;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Describes a queue to an operator. */
final class QueueReport {
    private QueueReport() {}

    static QueueStatus of(Queue queue, Services services) {
        Collection<Queue> children = queue.name().isOrdinary() ? queue.family().children() : List.of();
        Directory directory = services.queues().directory();
        Definition definition = queue.definition();
        Totals totals = queue.totals();
        long held = queue.heldCount() + totals.inDoubt();
        int consumers = services.dispatchers().consumersOf(queue);
        return new QueueStatus(
                queue.name().toString(),
                queue.settings(),
                queue.isPaused(),
                totals.messages(),
                totals.bytes(),
                totals.waiting(),
                held,
                messagesIn(children, QueueName::isPoison),
                consumers,
                holdUp(queue, held, consumers, services),
                queue.properties(),
                directory.idOf(queue),
                directory.formatNameOf(queue).toString(),
                definition.createdMillis(),
                definition.modifiedMillis(),
                definition.revision(),
                messagesIn(children, QueueName::isJournal),
                children.stream()
                        .map(Queue::name)
                        .filter(QueueName::isSubqueue)
                        .map(QueueName::suffix)
                        .toList(),
                services.security().ownerOf(queue),
                children.stream()
                        .filter(child -> child.name().isJournal())
                        .mapToLong(journal -> journal.totals().bytes())
                        .sum(),
                queue.traffic(),
                totals.inDoubt(),
                services.world().counters().peekSequence());
    }

    private static long messagesIn(Collection<Queue> queues, Predicate<QueueName> which) {
        return queues.stream()
                .filter(queue -> which.test(queue.name()))
                .mapToLong(queue -> queue.totals().messages())
                .sum();
    }

    private static String holdUp(Queue queue, long held, int consumers, Services services) {
        Totals totals = queue.totals();
        long ready = totals.messages() - totals.waiting() - held;
        Message first = queue.front().first();
        long retryMillis = first == null ? 0 : first.dueAt() - services.world().now();
        if (queue.isPaused()) {
            return "The queue is paused: it takes messages, but delivers none until it is resumed.";
        }
        if (queue.damage().where() != null) {
            return QueueStatus.DAMAGE + queue.damage().where() + ". " + Damage.ADVICE;
        }
        if (totals.messages() == 0) {
            return services.recorder().isDiskFull() ? "The disk is full, so sends are refused." : "";
        }
        if (queue.name().isOutgoing()) {
            return holdUpOf(services.forwarding().statusOf(queue));
        }
        if (retryMillis > 0) {
            String kept = queue.settings().ordered() ? "The queue is ordered" : "A message group keeps its order";
            return "%s, and its first message has failed. It is tried again in %s."
                    .formatted(kept, Durations.roughly(retryMillis));
        }
        if (ready > 0 && consumers == 0) {
            return "No consumer is attached.";
        }
        if (ready > 0 && services.dispatchers().selectorsMatchNothing(queue)) {
            return "No consumer's selector matches the messages that are ready.";
        }
        if (ready == 0 && totals.inDoubt() > 0) {
            return "Prepared XA branches hold %d of its messages until they are decided. See 'lanner tx list'."
                    .formatted(totals.inDoubt());
        }
        if (ready == 0 && held > 0) {
            return "Consumers hold every message that is ready, and have not yet acknowledged or committed.";
        }
        if (ready == 0) {
            return "Every message is waiting for its delivery time or for a retry.";
        }
        return "";
    }

    private static String holdUpOf(LinkStatus link) {
        String sentence = switch (link.state()) {
            case CONNECTED, PAUSED -> "";
            case CONNECTING -> "The link to its peer is being opened.";
            case WAITING ->
                "Its peer cannot be reached, and is tried again in %s."
                        .formatted(Durations.roughly(link.retryMillis()));
            case LISTENING -> "Its peer has no URL here, and has not called.";
            case FULL -> "Its destination has no room.";
            case OFFLINE -> "This queue manager has been taken offline.";
            case NO_ROUTE -> "Its host is no longer a peer, nor in the directory.";
        };
        return sentence.isEmpty() ? "" : (sentence + " " + link.lastError()).strip();
    }
}
