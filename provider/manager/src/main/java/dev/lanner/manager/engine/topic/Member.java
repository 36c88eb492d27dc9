package dev.lanner.manager.engine.topic;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.MemberStatus;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Feed;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A queue that gets what is sent to a topic. */
public final class Member {
    final Queue topic;
    final Queue queue;

    /** Null for an ordinary queue. */
    final @Nullable Membership membership;

    final String selectorText;
    final Item item;

    /** When a subscription that is not durable was last known to have a consumer. */
    long consumedAt;

    private final Selector selector;

    // The item calls this member only later.
    @SuppressWarnings("NullAway")
    Member(Queue topic, Queue queue, @Nullable Membership membership, String selectorText, World world) {
        this.topic = topic;
        this.queue = queue;
        this.membership = membership;
        this.selectorText = selectorText;
        selector = Selector.parse(selectorText);
        consumedAt = world.now();
        item = new Item(world.recorder(), Item.Kind.MEMBER, this::write);
        if (membership != null) {
            queue.setFeed(new Feed(topic, membership.kind().isDurable()));
        }
    }

    static Member restore(Item.Saved saved, Queues queues, World world) {
        Decoder in = saved.fields();
        var member = new Member(
                Objects.requireNonNull(queues.withId(in.number())),
                Objects.requireNonNull(queues.withId(in.number())),
                Membership.read(in),
                in.text(),
                world);
        member.item.succeed(saved);
        return member;
    }

    public Queue queue() {
        return queue;
    }

    public MemberStatus status(QueueStatus ofQueue) {
        return new MemberStatus(ofQueue, membership, selectorText);
    }

    boolean isFleeting() {
        return membership != null && !membership.kind().isDurable();
    }

    boolean wants(Message message, String publisher) {
        boolean excluded =
                membership != null && !publisher.isEmpty() && publisher.equals(membership.excludedPublisher());
        return !excluded && message.matches(selector);
    }

    private void write(Encoder out) {
        Membership.write(membership, out.number(topic.id()).number(queue.id()));
        out.text(selectorText);
    }
}
