package dev.lanner.manager.engine.queue;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns names that go by host, id or label into this queue manager's own paths. */
public final class Directory {
    private final Queues queues;
    private final UUID identity;
    private final Supplier<String> machineName;

    Directory(Queues queues, UUID identity, Supplier<String> machineName) {
        this.queues = queues;
        this.identity = identity;
        this.machineName = machineName;
    }

    /** A queue's id is never used again, so neither is this. */
    public UUID idOf(Queue queue) {
        return new UUID(identity.getMostSignificantBits(), identity.getLeastSignificantBits() ^ queue.id());
    }

    public QueueName formatNameOf(Queue queue) {
        QueueName name = queue.name();
        if (name.isSystem()) {
            return name.at(new QueueName.Machine(identity));
        }
        if (name.isTopic()) {
            return name.at(new QueueName.ListId(idOf(queue)));
        }
        Queue main = queue.family().main();
        return name.at(
                name.isPublic()
                        ? new QueueName.PublicId(idOf(main))
                        : new QueueName.PrivateNumber(identity, main.id()));
    }

    /** The path of a queue that is to be created. */
    public QueueName resolveNew(QueueName given) {
        boolean ordinary = given.isOrdinary() && !given.isSubscription();
        if (!ordinary || !(given.address() instanceof QueueName.Path)) {
            throw new LannerException(
                    ordinary ? ErrorCode.UNSUPPORTED_NAME : ErrorCode.INVALID_QUEUE_NAME,
                    "Queue '%s' cannot be created: %s."
                            .formatted(given, ordinary ? "name it by a path" : "the queue manager makes it by itself"));
        }
        return resolve(given, queue -> false);
    }

    /** An id or a label finds only a queue that is visible to whoever asks. */
    public QueueName resolve(QueueName name, Predicate<Queue> visible) {
        QueueName.Address address = name.address();
        if (address instanceof QueueName.Path path) {
            checkHost(path.host(), name);
            return name.at(new QueueName.Path("", path.isPublic(), path.name(), path.owner()));
        } else if (address instanceof QueueName.PublicId queue) {
            return at(name, withId(queue.id()), visible);
        } else if (address instanceof QueueName.ListId list) {
            return at(name, withId(list.id()), visible);
        } else if (address instanceof QueueName.Several) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "A name that lists several queues can only be sent to. Name one of them.");
        } else if (address instanceof QueueName.PrivateNumber queue) {
            checkManager(queue.manager(), name);
            return at(name, queues.withId(queue.number()), visible);
        } else if (address instanceof QueueName.Machine machine) {
            checkManager(machine.manager(), name);
            return name.at(QueueName.DEAD_LETTER.address());
        }
        return at(name, labelled(((QueueName.Label) address).label(), visible), visible);
    }

    private @Nullable Queue withId(UUID id) {
        boolean ours = id.getMostSignificantBits() == identity.getMostSignificantBits();
        return ours ? queues.withId(id.getLeastSignificantBits() ^ identity.getLeastSignificantBits()) : null;
    }

    private @Nullable Queue labelled(String label, Predicate<Queue> visible) {
        List<Queue> found = queues.publicQueues()
                .filter(queue -> queue.properties().label().equalsIgnoreCase(label) && visible.test(queue))
                .limit(2)
                .toList();
        if (found.size() > 1) {
            throw new LannerException(
                    ErrorCode.AMBIGUOUS_LABEL,
                    "Both '%s' and '%s' have the label %s. Name one by its path."
                            .formatted(found.get(0).name(), found.get(1).name(), Quoted.of(label)));
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private static QueueName at(QueueName name, @Nullable Queue queue, Predicate<Queue> visible) {
        if (queue == null
                || !visible.test(queue)
                || !queue.name().isOrdinary()
                || queue.name().isPublic() != name.isPublic()
                || queue.name().isTopic() != name.isTopic()) {
            throw new LannerException(
                    ErrorCode.QUEUE_NOT_FOUND,
                    "No %s answers to %s."
                            .formatted(
                                    name.isTopic() ? "topic" : name.isPublic() ? "public queue" : "private queue",
                                    Quoted.of(name.toString())));
        }
        return name.at(queue.name().address());
    }

    private void checkHost(String host, QueueName name) {
        if (host.isEmpty()) {
            return;
        }
        String own = QueueName.foldCase(machineName.get());
        if (!host.equals(own) && !own.startsWith(host + ".")) {
            throw new LannerException(
                    ErrorCode.MACHINE_NOT_FOUND,
                    "Queue '%s' is on the computer '%s', but this queue manager is '%s' and has no peers. Write '.' for it."
                            .formatted(name, host, own));
        }
    }

    private void checkManager(UUID manager, QueueName name) {
        if (!manager.equals(identity)) {
            throw new LannerException(
                    ErrorCode.MACHINE_NOT_FOUND,
                    "Queue '%s' is on another queue manager. This one is %s, and has no peers."
                            .formatted(name, identity));
        }
    }
}
