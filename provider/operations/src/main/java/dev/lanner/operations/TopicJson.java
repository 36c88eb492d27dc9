package dev.lanner.operations;

import static dev.lanner.operations.Json.orNull;
import static dev.lanner.operations.Notation.word;

import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Topics and subscriptions as scripts see them. */
public final class TopicJson {
    /** A queue's fields that say nothing about a topic, which holds no messages. */
    private static final List<String> OF_QUEUES_ONLY = List.of(
            "basePriority",
            "messages",
            "bytes",
            "waiting",
            "held",
            "inDoubt",
            "journalBytes",
            "arrivals",
            "departures",
            "oldestAgeMillis",
            "poisoned",
            "subqueues",
            "journalMessages",
            "keepMillis",
            "keepBytes",
            "consumers",
            "paused",
            "holdUp");

    private TopicJson() {}

    public static Map<String, @Nullable Object> of(TopicStatus topic) {
        Map<String, @Nullable Object> fields = QueueJson.of(topic.topic());
        OF_QUEUES_ONLY.forEach(fields::remove);
        fields.put("queues", topic.queues());
        fields.put(
                "subscriptions",
                topic.subscriptions().stream().map(TopicJson::of).toList());
        return fields;
    }

    public static Map<String, @Nullable Object> of(TopicStatus.Subscription subscription) {
        QueueStatus queue = subscription.queue();
        Membership membership = subscription.membership();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", queue.name());
        fields.put("topic", subscription.topic());
        fields.put("kind", word(membership.kind()));
        fields.put("subscriptionName", membership.kind() == Membership.Kind.PLAIN ? null : membership.name());
        fields.put("clientId", orNull(membership.clientId()));
        fields.put("selector", subscription.selector());
        fields.put("owner", orNull(queue.owner()));
        fields.put("messages", queue.messages());
        fields.put("bytes", queue.bytes());
        fields.put("held", queue.held());
        fields.put("poisoned", queue.poisoned());
        fields.put("consumers", queue.consumers());
        fields.put("oldestAgeMillis", QueueJson.of(queue).get("oldestAgeMillis"));
        fields.put("holdUp", queue.holdUp());
        return fields;
    }
}
