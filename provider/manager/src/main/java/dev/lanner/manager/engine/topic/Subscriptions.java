package dev.lanner.manager.engine.topic;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Dispatchers;
import dev.lanner.manager.engine.delivery.Holder;
import dev.lanner.manager.engine.queue.Feed;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Permit;
import java.util.Objects;

/** Jakarta Messaging's rules on when a subscription is made, shared, replaced and ended. */
public final class Subscriptions {
    /** How long one that is not durable waits for a consumer whose link was lost, so that a reconnect misses nothing. */
    private static final long ABSENCE_MILLIS_MAX = 60_000;

    private static final int STEM_LENGTH_MAX = 100;

    private final Topics topics;
    private final Queues queues;
    private final Dispatchers dispatchers;
    private final World world;

    public Subscriptions(Topics topics, Queues queues, Dispatchers dispatchers, World world) {
        this.topics = topics;
        this.queues = queues;
        this.dispatchers = dispatchers;
        this.world = world;
    }

    /** The queue for a new consumer, who has the right to receive from the topic. */
    public Queue open(
            Queue topic, Membership wanted, ConsumerOperation.Subscribe subscribe, Holder holder, Permit permit) {
        String selector = subscribe.selector();
        String filter = Selector.parse(selector).selectsAll() ? "" : selector;
        if (wanted.kind().isDurable() && topic.name().isTemporary()) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME, "A temporary topic cannot have a durable subscription.");
        }
        Member present = topics.subscription(Topics.Identity.of(wanted));
        if (present != null) {
            boolean same = present.topic.equals(topic)
                    && wanted.equals(present.membership)
                    && filter.equals(present.selectorText);
            permit.require(same ? Right.RECEIVE : Right.DELETE, present.queue);
            if (Objects.requireNonNull(present.membership).kind() != wanted.kind()) {
                throw inUse(
                        wanted.name(),
                        "exists, and is %sshared. Unsubscribe first, or use another name"
                                .formatted(wanted.kind().isShared() ? "not " : ""));
            } else if (same
                    ? !wanted.kind().isShared() && dispatchers.hasRival(present.queue, subscribe.access(), holder)
                    : dispatchers.hasConsumers(present.queue)) {
                throw inUse(
                        wanted.name(),
                        same
                                ? "has a consumer, and is not shared"
                                : "has a consumer, so its topic, selector and noLocal cannot change");
            } else if (same) {
                return present.queue;
            }
        }
        if (present == null || !present.topic.equals(topic)) {
            topics.checkRoomIn(topic);
        }
        if (present != null) {
            delete(present, permit);
        }
        return create(topic, wanted, filter, permit);
    }

    public void drop(String clientId, String name, Permit permit) {
        Member member = topics.subscription(new Topics.Identity(Membership.Kind.DURABLE, clientId, name));
        if (member == null || !permit.maySee(member.queue)) {
            throw new LannerException(
                    ErrorCode.SUBSCRIPTION_NOT_FOUND,
                    "There is no durable subscription %s %s."
                            .formatted(
                                    Quoted.of(name),
                                    clientId.isEmpty()
                                            ? "without a client id"
                                            : "of the client id " + Quoted.of(clientId)));
        }
        permit.require(Right.DELETE, member.queue);
        if (dispatchers.hasConsumers(member.queue)) {
            throw inUse(name, "has a consumer, and was left as it is. Close that first");
        } else if (member.queue.heldCount() + member.queue.totals().inDoubt() > 0) {
            throw inUse(name, "has messages that are not acknowledged or committed, and was left as it is");
        }
        delete(member, permit);
    }

    /** A consumer of this queue has been closed, as opposed to losing its link. */
    public void consumerClosed(Queue queue) {
        Feed feed = queue.feed();
        if (feed != null
                && !feed.durable()
                && queue.name().isOrdinary()
                && !queue.isDeleted()
                && !dispatchers.hasConsumers(queue)) {
            queues.delete(queue);
        }
    }

    /** Whether the queue, or one of the topic's subscriptions, has a consumer. */
    public boolean isConsumed(Queue queue) {
        return dispatchers.hasConsumers(queue)
                || topics.membersOf(queue).stream()
                        .anyMatch(member -> member.membership != null && dispatchers.hasConsumers(member.queue));
    }

    /** Ends those whose consumers have not come back. */
    public void housekeep() {
        for (Member member :
                topics.subscriptions().stream().filter(Member::isFleeting).toList()) {
            if (dispatchers.hasConsumers(member.queue)) {
                member.consumedAt = world.now();
            } else if (world.now() - member.consumedAt > ABSENCE_MILLIS_MAX) {
                queues.delete(member.queue);
                world.recorder().closeIfLarge();
            }
        }
    }

    private Queue create(Queue topic, Membership membership, String selector, Permit permit) {
        Queue queue =
                queues.create(nameFor(topic, membership), topic.settings(), Topics.propertiesFor(topic, membership));
        queue.setOwner(permit.userId());
        topics.add(new Member(topic, queue, membership, selector, world));
        if (membership.kind().isDurable()) {
            permit.audit("subscription-created", "queue", queue.name(), "topic", topic.name());
        }
        return queue;
    }

    private void delete(Member member, Permit permit) {
        long messages = queues.delete(member.queue);
        if (!member.isFleeting()) {
            permit.audit("subscription-deleted", "queue", member.queue.name(), "messages", messages);
        }
    }

    /** It is for operators to read, and takes a number where it would not be unique. */
    private QueueName nameFor(Queue topic, Membership membership) {
        boolean plain = membership.kind() == Membership.Kind.PLAIN;
        String text = plain
                ? topic.name().topicName()
                : membership.clientId().isEmpty() ? membership.name() : membership.clientId() + "/" + membership.name();
        String stem = text.substring(0, Math.min(text.length(), STEM_LENGTH_MAX));
        QueueName name = QueueName.subscription(stem);
        return plain || queues.withName(name.toString()) != null
                ? QueueName.subscription(stem + "~" + world.counters().nextNames(1))
                : name;
    }

    private static LannerException inUse(String name, String cause) {
        return new LannerException(
                ErrorCode.SUBSCRIPTION_IN_USE, "The subscription %s %s.".formatted(Quoted.of(name), cause));
    }
}
