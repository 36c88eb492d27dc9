package dev.lanner.server.admin;

import static dev.lanner.operations.Json.limit;
import static dev.lanner.operations.Notation.sizeText;
import static dev.lanner.operations.Notation.word;

import dev.lanner.core.name.Durations;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Traffic;
import dev.lanner.server.cli.Table;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows queues to people. */
final class QueueFormat {
    private QueueFormat() {}

    static String details(QueueStatus queue, List<ConsumerStatus> consumers) {
        String details = Table.details(lines(queue));
        if (consumers.isEmpty()) {
            return details;
        }
        return details + "\n\n"
                + Table.of(
                        List.of("CONSUMER", "HOLDS", "LONGEST", "ITS LOOKUP ID", "SELECTOR"),
                        consumers.stream()
                                .map(each -> List.of(
                                        who(each),
                                        each.held(),
                                        each.held() == 0 ? "" : Durations.roughly(each.oldestHeldMillis()),
                                        each.held() == 0 ? "" : each.oldestLookupId(),
                                        each.selector())));
    }

    static String table(List<QueueStatus> queues) {
        return Table.of(
                List.of(
                        "QUEUE",
                        "MESSAGES",
                        "BYTES",
                        "OLDEST",
                        "POISONED",
                        "SUBQUEUES",
                        "JOURNAL",
                        "CONSUMERS",
                        "STATE",
                        "KIND",
                        "LABEL"),
                queues.stream()
                        .map(queue -> List.of(
                                queue.name(),
                                queue.messages(),
                                queue.bytes(),
                                oldest(queue),
                                queue.poisoned(),
                                queue.subqueues().size(),
                                queue.properties().journal() || queue.journalMessages() > 0
                                        ? queue.journalMessages()
                                        : "off",
                                queue.consumers(),
                                queue.paused() ? "paused" : "",
                                word(queue.properties().kind()),
                                label(queue))));
    }

    /** Empty if no message is ready or held. */
    static String oldest(QueueStatus queue) {
        long millis = queue.traffic().oldestAgeMillis();
        return millis == Traffic.NO_AGE ? "" : Durations.roughly(millis);
    }

    static String traffic(long arrivals, long departures) {
        return arrivals + " in and " + departures + " out since the start";
    }

    static String who(ConsumerStatus consumer) {
        return consumer.user().isEmpty() ? consumer.address() : consumer.user() + " at " + consumer.address();
    }

    /** By heading. Those that do not apply to this queue are empty. */
    static Map<String, Object> lines(QueueStatus queue) {
        QueueName name = QueueName.parse(queue.name());
        QueueProperties properties = queue.properties();
        QueueSettings settings = queue.settings();
        Map<String, Object> lines = new LinkedHashMap<>();
        lines.put(name.isTopic() ? "Topic" : "Queue", name);
        lines.put("Format name", queue.formatName());
        lines.put("Kind", word(properties.kind()));
        lines.put("Label", label(queue));
        lines.put("Owner", queue.owner());
        lines.put("Senders need", requirements(properties.admission()));
        lines.put(
                "Category",
                properties.category().equals(QueueProperties.DEFAULT.category()) ? "" : properties.category());
        lines.put("Base priority", name.isPublic() ? properties.basePriority() : "");
        lines.put("Created", Instant.ofEpochMilli(queue.createdMillis()));
        lines.put("Modified", Instant.ofEpochMilli(queue.modifiedMillis()));
        lines.put(
                "Messages",
                "%d (%d delayed, %d held by consumers)".formatted(queue.messages(), queue.waiting(), queue.held()));
        lines.put("Bytes", queue.bytes());
        lines.put("Oldest", oldest(queue));
        lines.put("Traffic", traffic(queue.traffic().arrivals(), queue.traffic().departures()));
        if (name.isOrdinary()) {
            lines.put("Quota", sizeText(properties.quotaBytes()));
            lines.put("Poisoned", queue.poisoned());
            lines.put("Subqueues", String.join(", ", queue.subqueues()));
            lines.put(
                    "Journal",
                    "%s; messages %d; quota %s"
                            .formatted(
                                    properties.journal() ? "on" : "off",
                                    queue.journalMessages(),
                                    sizeText(properties.journalQuotaBytes())));
            lines.put("Dead letters", word(properties.deadLetters()));
        } else if (!name.isSubqueue()) {
            lines.put("Keep for", limit(properties.keepMillis()) == null ? "ever" : properties.keepMillis() + " ms");
            lines.put("Keep bytes", limit(properties.keepBytes()) == null ? "all" : sizeText(properties.keepBytes()));
        }
        lines.put("Consumers", queue.consumers());
        lines.put(
                "Retries",
                "%d at once, then after %d ms, doubling up to %d ms; later messages %s"
                        .formatted(
                                settings.immediateRetries(),
                                settings.retryDelayMillis(),
                                settings.retryDelayMaxMillis(),
                                settings.ordered() ? "wait" : "pass"));
        lines.put("Attempts", settings.maxAttempts() == 0 ? "no limit" : "at most " + settings.maxAttempts());
        lines.put("Held up by", queue.holdUp().isEmpty() ? "Nothing." : queue.holdUp());
        return lines;
    }

    /** Quoted, because a label may hold line breaks. */
    static String label(QueueStatus queue) {
        String label = queue.properties().label();
        return label.isEmpty() ? "" : Quoted.of(label);
    }

    private static String requirements(Admission admission) {
        if (admission.authenticated()) {
            return admission.encrypted() ? "a login and encryption" : "a login";
        }
        return admission.encrypted() ? "encryption" : "";
    }
}
