package dev.lanner.manager.engine.topic;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.store.Contents;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The members of every topic, and so where a send goes. */
public final class Topics {
    private static final int MEMBERS_MAX = 10_000;

    /** How far a subscription that is not durable may fall behind, unless its topic has a quota. */
    private static final long BACKLOG_BYTES_MAX = 1024L * 1024 * 1024;

    private final Queues queues;
    private final World world;
    private final Map<Queue, Set<Member>> byTopic = new HashMap<>();
    private final Map<Queue, List<Member>> byQueue = new HashMap<>();
    private final Map<Identity, Member> subscriptions = new LinkedHashMap<>();

    /** The two durable kinds share their names. Each other kind has its own. */
    record Identity(Membership.Kind kind, String clientId, String name) {
        static Identity of(Membership membership) {
            Membership.Kind kind = membership.kind();
            return new Identity(
                    kind.isDurable() ? Membership.Kind.DURABLE : kind, membership.clientId(), membership.name());
        }
    }

    public Topics(Contents contents, Queues queues, World world) {
        this.queues = queues;
        this.world = world;
        Item.Kind.MEMBER.in(contents).stream()
                .map(saved -> Member.restore(saved, queues, world))
                .sorted(Comparator.comparingLong(member -> member.queue.id()))
                .forEach(this::keep);
        queues.onDelete(queue -> {
            List.copyOf(byQueue.getOrDefault(queue, List.of())).forEach(this::drop);
            List.copyOf(membersOf(queue)).forEach(this::drop);
        });
    }

    /** The queues that get a message, each once. A subscriber that has fallen too far behind is ended first. */
    public List<Queue> fanOut(List<Queue> addressed, Message message, String publisher) {
        if (addressed.size() == 1 && !addressed.get(0).name().isTopic()) {
            return addressed;
        }
        Collection<Queue> targets = addressed.size() == 1 ? new ArrayList<>() : new LinkedHashSet<>();
        List<Queue> overrun = new ArrayList<>(0);
        for (Queue queue : addressed) {
            if (!queue.name().isTopic()) {
                targets.add(queue);
            }
            for (Member member : membersOf(queue)) {
                if (member.wants(message, publisher)) {
                    (isOverrun(member) ? overrun : targets).add(member.queue);
                }
            }
        }
        overrun.forEach(queues::delete);
        return List.copyOf(targets);
    }

    public boolean isMember(Queue queue) {
        return byQueue.containsKey(queue);
    }

    public Collection<Member> membersOf(Queue topic) {
        return byTopic.getOrDefault(topic, Set.of());
    }

    /** For an ordinary queue. */
    public void setMember(Queue topic, Queue queue, boolean wanted) {
        Member present = byQueue.getOrDefault(queue, List.of()).stream()
                .filter(member -> member.topic.equals(topic))
                .findFirst()
                .orElse(null);
        if (wanted && present == null) {
            checkRoomIn(topic);
            add(new Member(topic, queue, null, "", world));
        } else if (!wanted && present != null) {
            drop(present);
        }
    }

    /** Gives a topic's subscriptions its new settings. */
    public void passOnSettings(Queue topic) {
        for (Member member : membersOf(topic)) {
            if (member.membership != null) {
                queues.change(member.queue, topic.settings(), propertiesFor(topic, member.membership));
            }
        }
    }

    /** Deletes a queue, or a topic with its subscriptions. Returns how many messages went. */
    public long delete(Queue queue) {
        long messages = 0;
        for (Member member : List.copyOf(membersOf(queue))) {
            if (member.membership != null) {
                messages += queues.delete(member.queue);
                world.recorder().closeIfLarge();
            }
        }
        return messages + queues.delete(queue);
    }

    /** A subscriber that does not outlast its consumers must not hold up the topic's senders, or fill the dead letters. */
    static QueueProperties propertiesFor(Queue topic, Membership membership) {
        QueueProperties properties = topic.properties();
        if (membership.kind().isDurable()) {
            return properties;
        }
        boolean always = properties.deadLetters() == QueueProperties.DeadLetters.ALWAYS;
        return properties
                .withQuotaBytes(QueueProperties.UNLIMITED)
                .withJournal(false)
                .withDeadLetters(always ? properties.deadLetters() : QueueProperties.DeadLetters.NEVER);
    }

    @Nullable
    Member subscription(Identity identity) {
        return subscriptions.get(identity);
    }

    Collection<Member> subscriptions() {
        return subscriptions.values();
    }

    void checkRoomIn(Queue topic) {
        if (membersOf(topic).size() >= MEMBERS_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "'%s' has %d subscriptions and member queues, which is the limit."
                            .formatted(topic.name(), MEMBERS_MAX));
        }
    }

    void add(Member member) {
        member.item.save();
        keep(member);
    }

    private static boolean isOverrun(Member member) {
        long quota = member.topic.properties().quotaBytes();
        return member.isFleeting()
                && member.queue.family().bytes() > (quota == QueueProperties.UNLIMITED ? BACKLOG_BYTES_MAX : quota);
    }

    private void keep(Member member) {
        byTopic.computeIfAbsent(member.topic, key -> new LinkedHashSet<>()).add(member);
        byQueue.computeIfAbsent(member.queue, key -> new ArrayList<>(1)).add(member);
        if (member.membership != null) {
            subscriptions.put(Identity.of(member.membership), member);
        }
    }

    private void drop(Member member) {
        member.item.delete();
        byTopic.computeIfPresent(
                member.topic, (key, members) -> members.remove(member) && members.isEmpty() ? null : members);
        byQueue.computeIfPresent(
                member.queue, (key, members) -> members.remove(member) && members.isEmpty() ? null : members);
        if (member.membership != null) {
            subscriptions.remove(Identity.of(member.membership));
        }
    }
}
