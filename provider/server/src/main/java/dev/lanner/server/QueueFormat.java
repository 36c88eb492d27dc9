package dev.lanner.server;

import static dev.lanner.operations.Json.limit;
import static dev.lanner.operations.Json.word;
import static dev.lanner.server.OptionTypes.sizeLimit;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows queues to people. */
final class QueueFormat {
    private QueueFormat() {}

    static String details(QueueStatus queue) {
        return text(lines(queue));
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
        if (name.isOrdinary()) {
            lines.put("Quota", sizeLimit(properties.quotaBytes()));
            lines.put("Poisoned", queue.poisoned());
            lines.put("Subqueues", String.join(", ", queue.subqueues()));
            lines.put(
                    "Journal",
                    "%s; messages %d; quota %s"
                            .formatted(
                                    properties.journal() ? "on" : "off",
                                    queue.journalMessages(),
                                    sizeLimit(properties.journalQuotaBytes())));
            lines.put("Dead letters", word(properties.deadLetters()));
        } else if (!name.isSubqueue()) {
            lines.put("Keep for", limit(properties.keepMillis()) == null ? "ever" : properties.keepMillis() + " ms");
            lines.put("Keep bytes", limit(properties.keepBytes()) == null ? "all" : sizeLimit(properties.keepBytes()));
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

    static String text(Map<String, Object> lines) {
        return lines.entrySet().stream()
                .filter(line -> !line.getValue().equals(""))
                .map(line -> "%-14s %s".formatted(line.getKey(), line.getValue()))
                .collect(Collectors.joining("\n"));
    }

    static String table(List<QueueStatus> queues) {
        int nameWidth =
                queues.stream().mapToInt(queue -> queue.name().length()).max().orElse(1);
        String row = "%-" + nameWidth + "s %10s %14s %9s %9s %9s %9s  %-17s  %-6s  %s";
        String heading = row.formatted(
                "QUEUE", "MESSAGES", "BYTES", "POISONED", "SUBQUEUES", "JOURNAL", "CONSUMERS", "KIND", "", "LABEL");
        Stream<String> rows = queues.stream()
                .map(queue -> row.formatted(
                        queue.name(),
                        queue.messages(),
                        queue.bytes(),
                        queue.poisoned(),
                        queue.subqueues().size(),
                        queue.properties().journal() || queue.journalMessages() > 0 ? queue.journalMessages() : "off",
                        queue.consumers(),
                        word(queue.properties().kind()),
                        queue.paused() ? "paused" : "",
                        label(queue)));
        return Stream.concat(Stream.of(heading), rows)
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n"));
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
