package dev.lanner.manager.engine.queue;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.manager.engine.base.OwnIdentity;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns names that go by host, id or label into this queue manager's own paths, or into names of outgoing queues. */
public final class Directory {
    private static final int HOSTS_SHOWN = 20;

    private final Queues queues;
    private final OwnIdentity identity;
    private Hosts hosts = Hosts.NONE;

    Directory(Queues queues, OwnIdentity identity) {
        this.queues = queues;
        this.identity = identity;
    }

    /** For an outgoing queue, its destination's name on the other queue manager. Any other name stays as it is. */
    public static QueueName atDestination(QueueName name) {
        return name.address() instanceof QueueName.Outgoing outgoing ? outgoing.there() : name;
    }

    public void consult(Hosts others) {
        hosts = others;
    }

    /** A queue's id is never used again, so neither is this. */
    public UUID idOf(Queue queue) {
        UUID own = identity.id();
        return new UUID(own.getMostSignificantBits(), own.getLeastSignificantBits() ^ queue.id());
    }

    public QueueName formatNameOf(Queue queue) {
        QueueName name = queue.name();
        if (name.isOutgoing()) {
            return name;
        } else if (name.isSystem()) {
            return name.at(new QueueName.Machine(identity.id()));
        } else if (name.isTopic()) {
            return name.at(new QueueName.ListId(idOf(queue)));
        }
        Queue main = queue.family().main();
        return name.at(
                name.isPublic()
                        ? new QueueName.PublicId(idOf(main))
                        : new QueueName.PrivateNumber(identity.id(), main.id()));
    }

    /** This queue manager's own public queues, in order of name. */
    public Stream<PublicQueue> ownPublicQueues() {
        return queues.publicQueues().map(queue -> {
            Definition definition = queue.definition();
            QueueProperties properties = definition.properties();
            return new PublicQueue(
                    QueueName.foldCase(identity.name()),
                    ((QueueName.Path) queue.name().address()).name(),
                    idOf(queue),
                    properties.label(),
                    properties.category(),
                    properties.kind(),
                    definition.createdMillis(),
                    definition.modifiedMillis());
        });
    }

    public boolean knows(String host) {
        return hosts.named(host) != null;
    }

    public boolean isHere(String host) {
        return host.isEmpty() || identity.wasGiven(host) || (!knows(host) && identity.isComputer(host));
    }

    /** The path of a queue that is to be created. */
    public QueueName resolveNew(QueueName given) {
        if (!given.isOrdinary() || given.isSubscription() || given.isOutgoing()) {
            throw notCreated(ErrorCode.INVALID_QUEUE_NAME, given, "the queue manager makes it by itself");
        } else if (!(given.address() instanceof QueueName.Path)) {
            throw notCreated(ErrorCode.UNSUPPORTED_NAME, given, "name it by a path");
        }
        QueueName name = resolve(given, any -> false);
        if (name.isOutgoing()) {
            throw notCreated(
                    ErrorCode.UNSUPPORTED_NAME, given, "it would be on another queue manager. Connect to that one");
        }
        return name;
    }

    /** An id or a label finds only a queue whose resolved name is visible to whoever asks. */
    public QueueName resolve(QueueName name, Predicate<QueueName> visible) {
        QueueName.Address address = name.address();
        if (address instanceof QueueName.Path path) {
            return onHost(
                    path.host(), name.at(new QueueName.Path("", path.isPublic(), path.name(), path.owner())), name);
        } else if (address instanceof QueueName.Outgoing outgoing) {
            QueueName resolved = onHost(outgoing.host(), outgoing.there(), name);
            return resolved.isOutgoing() ? resolved : resolve(resolved, visible);
        } else if (address instanceof QueueName.PublicId queue) {
            return withId(name, queue.id(), visible);
        } else if (address instanceof QueueName.ListId list) {
            return withId(name, list.id(), visible);
        } else if (address instanceof QueueName.PrivateNumber queue) {
            return queue.manager().equals(identity.id())
                    ? at(name, queues.withId(queue.number()), visible)
                    : onManager(queue.manager(), name);
        } else if (address instanceof QueueName.Machine machine) {
            QueueName system = name.at(QueueName.DEAD_LETTER.address());
            return machine.manager().equals(identity.id()) ? system : onManager(machine.manager(), system);
        } else if (address instanceof QueueName.Label label) {
            return labelled(name, label.label(), visible);
        }
        throw new LannerException(
                ErrorCode.UNSUPPORTED_NAME, "A name that lists several queues can only be sent to. Name one of them.");
    }

    private QueueName withId(QueueName name, UUID id, Predicate<QueueName> visible) {
        UUID own = identity.id();
        if (id.getMostSignificantBits() == own.getMostSignificantBits()) {
            return at(name, queues.withId(id.getLeastSignificantBits() ^ own.getLeastSignificantBits()), visible);
        }
        return hosts.known().entrySet().stream()
                .filter(host -> id.getMostSignificantBits() != 0
                        && host.getValue().getMostSignificantBits() == id.getMostSignificantBits())
                .map(host -> QueueName.outgoing(host.getKey(), name))
                .findFirst()
                .orElseThrow(() -> unanswered(name));
    }

    private QueueName labelled(QueueName name, String label, Predicate<QueueName> visible) {
        Stream<QueueName> here = queues.publicQueues()
                .filter(queue -> queue.properties().label().equalsIgnoreCase(label))
                .map(Queue::name);
        Stream<QueueName> elsewhere = hosts.publicQueues()
                .filter(queue -> queue.label().equalsIgnoreCase(label))
                .map(queue -> QueueName.outgoing(queue.host(), QueueName.parse(".\\" + queue.name())));
        List<QueueName> found =
                Stream.concat(here, elsewhere).filter(visible).limit(2).toList();
        if (found.isEmpty()) {
            throw unanswered(name);
        } else if (found.size() > 1) {
            throw new LannerException(
                    ErrorCode.AMBIGUOUS_LABEL,
                    "Both '%s' and '%s' have the label %s. Name one by its path."
                            .formatted(shown(found.get(0)), shown(found.get(1)), Quoted.of(label)));
        }
        return found.get(0);
    }

    private static QueueName at(QueueName name, @Nullable Queue queue, Predicate<QueueName> visible) {
        QueueName found = queue == null ? null : queue.name();
        if (found == null
                || !visible.test(found)
                || !found.isOrdinary()
                || found.isOutgoing()
                || found.isPublic() != name.isPublic()
                || found.isTopic() != name.isTopic()) {
            throw unanswered(name);
        }
        return name.at(found.address());
    }

    private QueueName onHost(String host, QueueName there, QueueName given) {
        if (isHere(host)) {
            return there;
        }
        String other = hosts.named(host);
        if (other != null) {
            return QueueName.outgoing(other, there);
        }
        throw unknownHost("Queue '%s' is on '%s'".formatted(shown(given), host));
    }

    private QueueName onManager(UUID manager, QueueName there) {
        return hosts.known().entrySet().stream()
                .filter(host ->
                        manager.getMostSignificantBits() != 0 && host.getValue().equals(manager))
                .map(host -> QueueName.outgoing(host.getKey(), there))
                .findFirst()
                .orElseThrow(() -> unknownHost("Queue '%s' is on another queue manager, %s".formatted(there, manager)));
    }

    private LannerException unknownHost(String start) {
        Set<String> known = hosts.known().keySet();
        String others = known.isEmpty()
                ? "has no peers"
                : "knows " + known.stream().limit(HOSTS_SHOWN).collect(Collectors.joining(", "))
                        + (known.size() > HOSTS_SHOWN ? " and more" : "");
        return new LannerException(
                ErrorCode.MACHINE_NOT_FOUND,
                "%s, but this queue manager is '%s' and %s. Write '.' for this one, or add that one with 'lanner peer add'."
                        .formatted(start, QueueName.foldCase(identity.name()), others));
    }

    private static QueueName shown(QueueName name) {
        return name.address() instanceof QueueName.Outgoing outgoing ? outgoing.destination() : name;
    }

    private static LannerException unanswered(QueueName name) {
        return new LannerException(
                ErrorCode.QUEUE_NOT_FOUND,
                "No %s answers to %s."
                        .formatted(
                                name.isTopic() ? "topic" : name.isPublic() ? "public queue" : "private queue",
                                Quoted.of(name.toString())));
    }

    private static LannerException notCreated(ErrorCode code, QueueName name, String cause) {
        return new LannerException(code, "Queue '%s' cannot be created: %s.".formatted(name, cause));
    }
}
