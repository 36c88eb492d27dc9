package dev.lanner.manager.engine.security;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.NearNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A link's only way from a name to a queue. It tells a user nothing about a queue on which that user has no right, not
 * even whether it exists.
 */
public final class Lookup {
    private final Permit permit;
    private final Queues queues;
    private final boolean createsQueues;

    /** @param createsQueues whether {@link #use} creates a queue that is missing */
    public Lookup(Permit permit, Queues queues, boolean createsQueues) {
        this.permit = permit;
        this.queues = queues;
        this.createsQueues = createsQueues;
    }

    public Permit permit() {
        return permit;
    }

    /** For sending and receiving. */
    public Queue use(String spelling, Right right) {
        return find(spelling, right, createsQueues);
    }

    /** For administration. */
    public Queue existing(String spelling, Right right) {
        return find(spelling, right, false);
    }

    public Queue visible(String spelling) {
        return find(spelling, null, false);
    }

    public Queue create(QueueName given, QueueSettings settings, QueueProperties properties) {
        QueueName name = queues.directory().resolveNew(given);
        if (!permit.mayCreate(name)) {
            throw permit.refusal(Right.CREATE, name, "");
        }
        Queue queue = queues.create(name, settings, properties);
        if (!name.isTemporary()) {
            queue.setOwner(permit.userId());
            permit.audit("queue-created", "queue", name);
        }
        return queue;
    }

    /**
     * Whoever answers a message writes to the queue that it names, so its sender must be able to write there too. That
     * queue need not exist yet.
     */
    public void requireToNameForReplies(String spelling) {
        QueueName closed = closedToSends(spelling);
        if (closed != null) {
            throw permit.refusal(Right.SEND, closed, " The message names it as the queue for replies.");
        }
    }

    /** Whether the rights let this user send to all that the name stands for, which need not exist yet. */
    public boolean maySendTo(String spelling) {
        try {
            return closedToSends(spelling) == null;
        } catch (LannerException namesNothingKnown) {
            return false;
        }
    }

    /** The same for one resolved name. */
    public boolean maySendTo(QueueName name) {
        Queue known = queues.withName(name.toString());
        int rights = known != null ? permit.rightsOn(known) : permit.rightsOn(name, mainOf(name));
        return (rights & Right.SEND.bit()) != 0;
    }

    private @Nullable QueueName closedToSends(String spelling) {
        Queue known = queues.withName(spelling);
        if (known == null || !permit.has(Right.SEND, known)) {
            for (QueueName element : QueueName.parse(spelling).elements()) {
                QueueName name = resolve(element);
                if (!maySendTo(name)) {
                    return name;
                }
            }
        }
        return null;
    }

    /** A local path, or the name of an outgoing queue. It makes nothing, and needs no right unless it goes by id or label. */
    public QueueName resolve(QueueName name) {
        return queues.directory().resolve(name, this::maySee);
    }

    /** For a resolved name, whose queue may be elsewhere. */
    public boolean maySee(QueueName name) {
        Queue queue = queues.withName(name.toString());
        return (queue == null || name.isOutgoing())
                ? Permit.shows(permit.rightsOn(name, null)) || mayReadElsewhere(name)
                : permit.maySee(queue);
    }

    private boolean mayReadElsewhere(QueueName name) {
        return name.address() instanceof QueueName.Outgoing outgoing
                && Permit.shows(permit.rightsOn(outgoing.destination(), null));
    }

    private Queue find(String spelling, @Nullable Right right, boolean createIfMissing) {
        Queue known = queues.withName(spelling);
        if (known == null && right == Right.SEND) {
            known = queues.withDestination(spelling);
        }
        if (known != null && suffice(permit.rightsOn(known), right, known.name())) {
            return known;
        }
        QueueName given = QueueName.parse(spelling);
        QueueName name = resolve(given);
        if (name.address() instanceof QueueName.Outgoing outgoing && (right == Right.SEND || !given.isOutgoing())) {
            return towards(outgoing, name, right);
        }
        Queue main = mainOf(name);
        boolean missing = main == null && !name.isSystem();
        boolean creates = createIfMissing && !name.isTemporary() && !name.isSubscription() && !name.isOutgoing();
        if (missing && creates && permit.mayCreate(name)) {
            main = create(name.parent(), QueueSettings.DEFAULT, QueueProperties.DEFAULT);
            missing = false;
        }
        int rights = permit.rightsOn(name, main);
        if (missing && creates && Permit.shows(rights)) {
            throw permit.refusal(Right.CREATE, name, " It does not exist." + hint(name.parent()));
        } else if (missing && (Permit.shows(rights) || permit.mayCreate(name))) {
            throw notFound(name.parent());
        } else if (!suffice(rights, right, name)) {
            boolean hidden = !Permit.shows(rights) && !name.isSystem();
            throw permit.refusal(right, name, hidden ? " The queue may not exist." + hint(name.parent()) : "");
        }
        return queues.find(name);
    }

    private Queue towards(QueueName.Outgoing outgoing, QueueName name, @Nullable Right right) {
        if (right != Right.SEND) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "Queue '%s' is on '%s', so this connection can only send to it. Connect there to read or change it. What is on its way is in '%s'."
                            .formatted(outgoing.destination(), outgoing.host(), name));
        } else if (!suffice(permit.rightsOn(name, null), right, name)) {
            throw permit.refusal(right, outgoing.destination(), "");
        }
        return queues.outgoing(name);
    }

    private @Nullable Queue mainOf(QueueName name) {
        return queues.withName(name.parent().toString());
    }

    private static boolean suffice(int rights, @Nullable Right right, QueueName name) {
        return right == null
                ? Permit.shows(rights)
                : (rights & Permit.needed(right, name).bit()) != 0;
    }

    private LannerException notFound(QueueName name) {
        if (name.isTemporary()) {
            return new LannerException(
                    ErrorCode.QUEUE_DELETED,
                    "Temporary queue '%s' is gone: it was deleted, or its connection ended.".formatted(name));
        }
        return new LannerException(
                ErrorCode.QUEUE_NOT_FOUND,
                "%s '%s' does not exist.%s".formatted(name.isTopic() ? "Topic" : "Queue", name, hint(name)));
    }

    private String hint(QueueName name) {
        List<String> visible = queues.after("")
                .filter(queue -> queue.name().isOrdinary()
                        && !queue.name().isTemporary()
                        && !queue.name().isOutgoing()
                        && permit.maySee(queue))
                .map(queue -> queue.name().toString())
                .toList();
        List<String> near = NearNames.of(name.toString(), visible);
        return near.isEmpty() ? "" : " Did you mean '" + String.join("' or '", near) + "'?";
    }
}
