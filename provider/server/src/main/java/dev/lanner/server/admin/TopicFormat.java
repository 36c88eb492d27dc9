package dev.lanner.server.admin;

import dev.lanner.operations.Notation;
import dev.lanner.operations.TopicStatus;
import dev.lanner.operations.TopicStatus.Subscription;
import dev.lanner.server.cli.Table;
import java.util.List;
import java.util.Map;

/** Shows topics and their members to people. */
final class TopicFormat {
    private TopicFormat() {}

    static String table(List<TopicStatus> topics) {
        return Table.of(
                List.of("TOPIC", "SUBSCRIPTIONS", "DEEPEST", "QUEUES", "LABEL"),
                topics.stream().map(each -> {
                    List<Subscription> subscriptions = each.subscriptions();
                    return List.of(
                            each.topic().name(),
                            subscriptions.size(),
                            subscriptions.isEmpty()
                                    ? 0
                                    : subscriptions.get(0).queue().messages(),
                            each.queues().size(),
                            QueueFormat.label(each.topic()));
                }));
    }

    static String subscriptionTable(List<Subscription> subscriptions) {
        if (subscriptions.isEmpty()) {
            return "There are no subscriptions.";
        }
        return Table.of(
                List.of(
                        "SUBSCRIPTION",
                        "TOPIC",
                        "KIND",
                        "MESSAGES",
                        "BYTES",
                        "OLDEST",
                        "POISONED",
                        "CONSUMERS",
                        "HELD UP BY"),
                subscriptions.stream()
                        .map(each -> List.of(
                                each.queue().name(),
                                each.topic(),
                                Notation.word(each.membership().kind()),
                                each.queue().messages(),
                                each.queue().bytes(),
                                QueueFormat.oldest(each.queue()),
                                each.queue().poisoned(),
                                each.queue().consumers(),
                                each.queue().holdUp())));
    }

    static String details(TopicStatus status) {
        Map<String, Object> lines = QueueFormat.lines(status.topic());
        lines.keySet()
                .removeAll(List.of("Messages", "Bytes", "Oldest", "Traffic", "Poisoned", "Consumers", "Held up by"));
        lines.put("Journal", status.topic().properties().journal() ? "on, for each durable subscription" : "off");
        lines.put("Member queues", String.join(", ", status.queues()));
        return Table.details(lines) + "\n\n" + subscriptionTable(status.subscriptions());
    }
}
