package dev.lanner.operations;

import dev.lanner.client.Admin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MemberStatus;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** A topic and its members at one moment. */
public record TopicStatus(QueueStatus topic, List<MemberStatus> members) {
    public record Subscription(String topic, QueueStatus queue, Membership membership, String selector) {}

    public static TopicStatus of(Admin admin, QueueName name) {
        return new TopicStatus(admin.describe(name), admin.members(name));
    }

    public static List<TopicStatus> all(Admin admin) {
        List<TopicStatus> topics = new ArrayList<>();
        for (QueueStatus topic : admin.topics()) {
            try {
                topics.add(new TopicStatus(topic, admin.members(QueueName.parse(topic.name()))));
            } catch (LannerException failure) {
                // Temporary topics come and go all the time, and one that has gone is left out.
                if (!Set.of(ErrorCode.QUEUE_DELETED, ErrorCode.QUEUE_NOT_FOUND, ErrorCode.ACCESS_DENIED)
                        .contains(failure.code())) {
                    throw failure;
                }
            }
        }
        return topics;
    }

    /** Deepest first, because that is where a stalled one is. */
    public static List<Subscription> subscriptionsOf(List<TopicStatus> topics) {
        List<Subscription> all = new ArrayList<>();
        for (TopicStatus each : topics) {
            for (MemberStatus member : each.members) {
                if (member.membership() != null) {
                    all.add(new Subscription(
                            each.topic.name(), member.queue(), member.membership(), member.selector()));
                }
            }
        }
        all.sort(Comparator.comparingLong(subscription -> -subscription.queue.messages()));
        return all;
    }

    public List<Subscription> subscriptions() {
        return subscriptionsOf(List.of(this));
    }

    /** The names of the ordinary queues that get a copy. */
    public List<String> queues() {
        return members.stream()
                .filter(member -> member.membership() == null)
                .map(member -> member.queue().name())
                .toList();
    }
}
