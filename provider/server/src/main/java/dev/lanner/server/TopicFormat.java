package dev.lanner.server;

import dev.lanner.core.wire.MemberStatus;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a topic and its members to people and to scripts. */
record TopicFormat(QueueStatus topic, List<MemberStatus> members) {
    /** A queue's fields that say nothing about a topic, which holds no messages. */
    private static final List<String> OF_QUEUES_ONLY = List.of(
            "basePriority",
            "messages",
            "bytes",
            "waiting",
            "held",
            "poisoned",
            "subqueues",
            "journalMessages",
            "keepMillis",
            "keepBytes",
            "consumers",
            "paused",
            "holdUp");

    record Subscription(String topic, QueueStatus queue, Membership membership, String selector) {
        Map<String, @Nullable Object> fields() {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            fields.put("name", queue.name());
            fields.put("topic", topic);
            fields.put("kind", OptionTypes.word(membership.kind()));
            boolean named = membership.kind() != Membership.Kind.PLAIN;
            fields.put("subscriptionName", named ? membership.name() : null);
            fields.put("clientId", membership.clientId().isEmpty() ? null : membership.clientId());
            fields.put("selector", selector);
            fields.put("owner", queue.owner().isEmpty() ? null : queue.owner());
            fields.put("messages", queue.messages());
            fields.put("bytes", queue.bytes());
            fields.put("held", queue.held());
            fields.put("poisoned", queue.poisoned());
            fields.put("consumers", queue.consumers());
            fields.put("holdUp", queue.holdUp());
            return fields;
        }

        static String table(List<Subscription> subscriptions) {
            return subscriptions.isEmpty()
                    ? "There are no subscriptions."
                    : Table.of(
                            List.of(
                                    "SUBSCRIPTION",
                                    "TOPIC",
                                    "KIND",
                                    "MESSAGES",
                                    "BYTES",
                                    "POISONED",
                                    "CONSUMERS",
                                    "HELD UP BY"),
                            subscriptions.stream()
                                    .map(each -> List.of(
                                            each.queue.name(),
                                            each.topic,
                                            OptionTypes.word(each.membership.kind()),
                                            each.queue.messages(),
                                            each.queue.bytes(),
                                            each.queue.poisoned(),
                                            each.queue.consumers(),
                                            each.queue.holdUp())));
        }
    }

    /** Deepest first, because that is where a stalled one is. */
    static List<Subscription> subscriptionsOf(List<TopicFormat> topics) {
        List<Subscription> all = new ArrayList<>();
        for (TopicFormat each : topics) {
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

    static String table(List<TopicFormat> topics) {
        return Table.of(
                List.of("TOPIC", "SUBSCRIPTIONS", "DEEPEST", "QUEUES", "LABEL"),
                topics.stream().map(each -> {
                    List<Subscription> subscriptions = each.subscriptions();
                    return List.of(
                            each.topic.name(),
                            subscriptions.size(),
                            subscriptions.isEmpty()
                                    ? 0
                                    : subscriptions.get(0).queue.messages(),
                            each.queues().size(),
                            QueueFormat.label(each.topic));
                }));
    }

    Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = QueueFormat.fields(topic);
        OF_QUEUES_ONLY.forEach(fields::remove);
        fields.put("queues", queues());
        fields.put(
                "subscriptions",
                subscriptions().stream().map(Subscription::fields).toList());
        return fields;
    }

    String details() {
        Map<String, Object> lines = QueueFormat.lines(topic);
        lines.keySet().removeAll(List.of("Messages", "Bytes", "Poisoned", "Consumers", "Held up by"));
        lines.put("Journal", topic.properties().journal() ? "on, for each durable subscription" : "off");
        lines.put("Member queues", String.join(", ", queues()));
        return QueueFormat.text(lines) + "\n\n" + Subscription.table(subscriptions());
    }

    private List<Subscription> subscriptions() {
        return subscriptionsOf(List.of(this));
    }

    private List<String> queues() {
        return members.stream()
                .filter(member -> member.membership() == null)
                .map(member -> member.queue().name())
                .toList();
    }
}
