package dev.lanner.operations;

import static dev.lanner.operations.Json.limit;
import static dev.lanner.operations.Json.orNull;
import static dev.lanner.operations.Notation.word;

import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queue as scripts see it. A limit that is not set is null. */
public final class QueueJson {
    private QueueJson() {}

    public static Map<String, @Nullable Object> of(QueueStatus queue) {
        QueueProperties properties = queue.properties();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", queue.name());
        fields.put("formatName", queue.formatName());
        fields.put("id", queue.id().toString());
        fields.put("kind", word(properties.kind()));
        fields.put("label", properties.label());
        fields.put("owner", orNull(queue.owner()));
        fields.put("requireLogin", properties.admission().authenticated());
        fields.put("requireEncryption", properties.admission().encrypted());
        fields.put("category", properties.category().toString());
        fields.put("basePriority", properties.basePriority());
        fields.put("created", Instant.ofEpochMilli(queue.createdMillis()).toString());
        fields.put("modified", Instant.ofEpochMilli(queue.modifiedMillis()).toString());
        fields.put("messages", queue.messages());
        fields.put("bytes", queue.bytes());
        fields.put("waiting", queue.waiting());
        fields.put("held", queue.held());
        fields.put("inDoubt", queue.inDoubt());
        fields.put("poisoned", queue.poisoned());
        fields.put("subqueues", queue.subqueues());
        fields.put("journal", properties.journal());
        fields.put("journalMessages", queue.journalMessages());
        fields.put("journalBytes", queue.journalBytes());
        fields.put("deadLetters", word(properties.deadLetters()));
        fields.put("quotaBytes", limit(properties.quotaBytes()));
        fields.put("journalQuotaBytes", limit(properties.journalQuotaBytes()));
        fields.put("keepMillis", limit(properties.keepMillis()));
        fields.put("keepBytes", limit(properties.keepBytes()));
        fields.put("consumers", queue.consumers());
        fields.put("paused", queue.paused());
        fields.put("ordered", queue.settings().ordered());
        fields.put("maxAttempts", queue.settings().maxAttempts());
        fields.put("immediateRetries", queue.settings().immediateRetries());
        fields.put("retryDelayMillis", queue.settings().retryDelayMillis());
        fields.put("maxRetryDelayMillis", queue.settings().retryDelayMaxMillis());
        fields.put("arrivals", queue.traffic().arrivals());
        fields.put("departures", queue.traffic().departures());
        fields.put(
                "oldestAgeMillis",
                queue.traffic().oldestAgeMillis() < 0 ? null : queue.traffic().oldestAgeMillis());
        fields.put("holdUp", queue.holdUp());
        return fields;
    }

    public static Map<String, @Nullable Object> of(ConsumerStatus consumer) {
        boolean holds = consumer.held() > 0;
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("user", orNull(consumer.user()));
        fields.put("address", consumer.address());
        fields.put("selector", orNull(consumer.selector()));
        fields.put("held", consumer.held());
        fields.put("oldestLookupId", holds ? Long.toString(consumer.oldestLookupId()) : null);
        fields.put("oldestHeldMillis", holds ? consumer.oldestHeldMillis() : null);
        return fields;
    }
}
