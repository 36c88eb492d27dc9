package dev.lanner.manager.engine.intake;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.queue.Directory;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.engine.security.Permit;
import java.util.Arrays;
import java.util.List;

/** The rules on what a client may do with which kind of queue. */
public final class Uses {
    private final Lookup lookup;

    public Uses(Lookup lookup) {
        this.lookup = lookup;
    }

    public Permit permit() {
        return lookup.permit();
    }

    /** The queues and topics that a name stands for. */
    public List<Queue> findAll(String name, Use use) {
        if (name.indexOf(',') < 0 || use == Use.RECEIVE_IN_TRANSACTION) {
            return List.of(find(name, use));
        }
        return QueueName.parse(name).elements().stream()
                .map(element -> find(element.toString(), use))
                .distinct()
                .toList();
    }

    public static Queue requireTopic(Queue queue) {
        if (!queue.name().isTopic()) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME, "'%s' is a queue, not a topic.".formatted(queue.name()));
        }
        return queue;
    }

    public static Queue requireQueue(Queue queue) {
        if (queue.name().isTopic()) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "'%s' is a topic, which holds no messages. Subscribe to it, or name one of its subscriptions."
                            .formatted(queue.name()));
        }
        return queue;
    }

    Lookup lookup() {
        return lookup;
    }

    Queue find(String name, Use use) {
        Queue queue = lookup.use(name, use == Use.RECEIVE_IN_TRANSACTION ? Right.RECEIVE : Right.SEND);

        if (!isAddressable(queue, use)) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "Only the queue manager puts messages in '%s'. Send to an ordinary queue.".formatted(queue.name()));
        }
        checkKind(queue, use);
        return queue;
    }

    /** For each queue that a message is about to enter, whether its sender named it or a topic did. */
    public void checkSuits(Queue queue, Use use, Stamp sender) {
        if (use != Use.RECEIVE_IN_TRANSACTION) {
            permit().requireAdmission(queue, sender);
        }
        checkKind(queue, use);
    }

    private static void checkKind(Queue queue, Use use) {
        if (!suitsKind(queue, use)) {
            throw wrongKind(
                    queue,
                    queue.isTransactional()
                            ? "is transactional, so the message was not sent. Send it in a transaction"
                            : "is not transactional, so nothing was %s. Use no transaction"
                                    .formatted(use == Use.RECEIVE_IN_TRANSACTION ? "received" : "sent"));
        }
    }

    public long allowedBits(Queue queue) {
        return Arrays.stream(Use.values())
                .filter(use -> isAddressable(queue, use) && suitsKind(queue, use) && isPermitted(queue, use))
                .mapToLong(Use::bit)
                .sum();
    }

    /** Returns the target. */
    public Queue checkMove(Queue source, String targetName) {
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

    private boolean isPermitted(Queue queue, Use use) {
        return use == Use.RECEIVE_IN_TRANSACTION
                ? permit().has(Right.RECEIVE, queue)
                : permit().has(Right.SEND, queue)
                        && queue.properties().admission().admits(permit().stamp());
    }

    private static boolean isAddressable(Queue queue, Use use) {
        QueueName name = Directory.atDestination(queue.name());
        return use == Use.RECEIVE_IN_TRANSACTION || (name.isOrdinary() && !name.isSubscription());
    }

    private static boolean suitsKind(Queue queue, Use use) {
        return switch (queue.properties().kind()) {
            case ANY -> true;
            case TRANSACTIONAL -> use != Use.SEND_ALONE;
            case NON_TRANSACTIONAL -> use == Use.SEND || use == Use.SEND_ALONE || use == Use.SEND_IN_BATCH;
        };
    }

    private static boolean isMovable(QueueName name) {
        return name.isOrdinary() || name.isSubqueue();
    }

    static LannerException wrongKind(Queue queue, String cause) {
        return new LannerException(ErrorCode.TRANSACTION_USAGE, "Queue '%s' %s.".formatted(queue.name(), cause));
    }
}
