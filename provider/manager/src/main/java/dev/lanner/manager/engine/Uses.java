package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Receipt;
import dev.lanner.core.message.Requests;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Wishes;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.engine.security.Permit;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules on what a client may do with which kind of queue. */
final class Uses {
    private final Lookup lookup;

    Uses(Lookup lookup) {
        this.lookup = lookup;
    }

    Permit permit() {
        return lookup.permit();
    }

    /** The queues and topics that a name stands for. */
    List<Queue> findAll(String name, Use use) {
        if (name.indexOf(',') < 0 || use == Use.RECEIVE_IN_TRANSACTION) {
            return List.of(find(name, use));
        }
        return QueueName.parse(name).elements().stream()
                .map(element -> find(element.toString(), use))
                .distinct()
                .toList();
    }

    static Queue requireTopic(Queue queue) {
        if (!queue.name().isTopic()) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME, "'%s' is a queue, not a topic.".formatted(queue.name()));
        }
        return queue;
    }

    static Queue requireQueue(Queue queue) {
        if (queue.name().isTopic()) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "'%s' is a topic, which holds no messages. Subscribe to it, or name one of its subscriptions."
                            .formatted(queue.name()));
        }
        return queue;
    }

    private Queue find(String name, Use use) {
        Queue queue = lookup.use(name, use == Use.RECEIVE_IN_TRANSACTION ? Right.RECEIVE : Right.SEND);

        if (!isAddressable(queue, use)) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "Only the queue manager puts messages in '%s'. Send to an ordinary queue.".formatted(queue.name()));
        }
        checkSuits(queue, use);
        return queue;
    }

    /** Also for a topic's members, on which the sender needs no right. */
    void checkSuits(Queue queue, Use use) {
        if (use != Use.RECEIVE_IN_TRANSACTION) {
            permit().requireAdmission(queue);
        }
        if (!suitsKind(queue, use)) {
            throw wrongKind(
                    queue,
                    queue.isTransactional()
                            ? "is transactional, so the message was not sent. Send it in a transaction"
                            : "is not transactional, so nothing was %s. Use no transaction"
                                    .formatted(use == Use.RECEIVE_IN_TRANSACTION ? "received" : "sent"));
        }
    }

    long allowedBits(Queue queue) {
        return Arrays.stream(Use.values())
                .filter(use -> isAddressable(queue, use) && suitsKind(queue, use) && isPermitted(queue, use))
                .mapToLong(Use::bit)
                .sum();
    }

    /** Returns the target. */
    Queue checkMove(Queue source, String targetName) {
        Queue target = lookup.use(targetName, Right.RECEIVE);
        boolean movable = isMovable(source.name()) && isMovable(target.name());
        if (!movable || source.family() != target.family() || source == target) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A message cannot move from '%s' to '%s', only between a queue and its subqueues. Receive it and send it in one transaction."
                            .formatted(source.name(), target.name()));
        }
        return target;
    }

    /** A receipt names the original's destination as its queue for replies, so that counts too. */
    void checkRepliesGoWhereSenderMay(MessageView message, Requests requests) {
        if (!permit().isAdministrator()) {
            Stream.of(message.replyTo(), requests.acknowledge() == 0 ? null : message.destination())
                    .filter(Objects::nonNull)
                    .forEach(lookup::requireToNameForReplies);
        }
    }

    /** Finds the queues that a message names, so that a slip fails the send instead of losing what it asked for. */
    Wishes wishesOf(byte[] head, int bytes, Requests requests, List<Queue> destinations) {
        if (!requests.needsProperties()) {
            return Wishes.NONE;
        }
        Queue adminQueue = named(requests.adminQueue());
        Queue deadLetterQueue = named(requests.deadLetterQueue());
        if (deadLetterQueue != null) {
            for (Queue queue : Stream.concat(destinations.stream(), Stream.of(deadLetterQueue))
                    .toList()) {
                if (queue.properties().kind() == Kind.NON_TRANSACTIONAL) {
                    throw wrongKind(
                            queue,
                            "is not transactional, so it cannot go with a custom dead-letter queue. The message was not sent");
                }
            }
        }
        MessageView message = MessageView.of(head);
        return new Wishes(
                requests.acknowledge(),
                adminQueue == null ? 0 : adminQueue.id(),
                deadLetterQueue == null ? 0 : deadLetterQueue.id(),
                requests.journal(),
                new CorrelationId.Text(message.id().toString()).tag(),
                adminQueue == null ? 0 : Receipt.of(head, message.id(), 0, false).length,
                bytes - message.bodyOffset());
    }

    private @Nullable Queue named(@Nullable QueueName name) {
        return name == null ? null : requireQueue(find(name.toString(), Use.SEND));
    }

    private boolean isPermitted(Queue queue, Use use) {
        return use == Use.RECEIVE_IN_TRANSACTION
                ? permit().has(Right.RECEIVE, queue)
                : permit().has(Right.SEND, queue)
                        && queue.properties().admission().admits(permit().stamp());
    }

    private static boolean isAddressable(Queue queue, Use use) {
        return use == Use.RECEIVE_IN_TRANSACTION
                || (queue.name().isOrdinary() && !queue.name().isSubscription());
    }

    private static boolean suitsKind(Queue queue, Use use) {
        return switch (queue.properties().kind()) {
            case ANY -> true;
            case TRANSACTIONAL -> use != Use.SEND_ALONE;
            case NON_TRANSACTIONAL -> use == Use.SEND || use == Use.SEND_ALONE;
        };
    }

    private static boolean isMovable(QueueName name) {
        return name.isOrdinary() || name.isSubqueue();
    }

    private static LannerException wrongKind(Queue queue, String cause) {
        return new LannerException(ErrorCode.TRANSACTION_USAGE, "Queue '%s' %s.".formatted(queue.name(), cause));
    }
}
