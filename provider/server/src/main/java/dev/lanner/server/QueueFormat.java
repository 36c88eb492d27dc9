package dev.lanner.server;

import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows queues to people and to scripts. */
final class QueueFormat {
    private QueueFormat() {}

    static Map<String, Object> fields(QueueStatus queue) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", queue.name());
        fields.put("messages", queue.messages());
        fields.put("bytes", queue.bytes());
        fields.put("waiting", queue.waiting());
        fields.put("held", queue.held());
        fields.put("poisoned", queue.poisoned());
        fields.put("consumers", queue.consumers());
        fields.put("paused", queue.paused());
        fields.put("ordered", queue.settings().ordered());
        fields.put("maxAttempts", queue.settings().maxAttempts());
        fields.put("immediateRetries", queue.settings().immediateRetries());
        fields.put("retryDelayMillis", queue.settings().retryDelayMillis());
        fields.put("maxRetryDelayMillis", queue.settings().retryDelayMaxMillis());
        fields.put("holdUp", queue.holdUp());
        return fields;
    }

    static String details(QueueStatus queue) {
        QueueSettings settings = queue.settings();
        return """
                Queue       %s
                Messages    %d (%d delayed, %d held by consumers)
                Bytes       %d
                Poisoned    %d
                Consumers   %d
                Retries     %d at once, then after %d ms, doubling up to %d ms; %s
                Attempts    %s
                Held up by  %s""".formatted(
                        queue.name(),
                        queue.messages(),
                        queue.waiting(),
                        queue.held(),
                        queue.bytes(),
                        queue.poisoned(),
                        queue.consumers(),
                        settings.immediateRetries(),
                        settings.retryDelayMillis(),
                        settings.retryDelayMaxMillis(),
                        settings.ordered() ? "later messages wait" : "later messages pass",
                        settings.maxAttempts() == 0 ? "no limit" : "at most " + settings.maxAttempts(),
                        queue.holdUp().isEmpty() ? "Nothing." : queue.holdUp());
    }

    static String table(List<QueueStatus> queues) {
        int nameWidth =
                queues.stream().mapToInt(queue -> queue.name().length()).max().orElse(1);
        String row = "%-" + nameWidth + "s %10s %14s %10s %10s  %s";
        Stream<String> rows = queues.stream()
                .map(queue -> row.formatted(
                        queue.name(),
                        queue.messages(),
                        queue.bytes(),
                        queue.poisoned(),
                        queue.consumers(),
                        queue.paused() ? "paused" : ""));
        return Stream.concat(Stream.of(row.formatted("QUEUE", "MESSAGES", "BYTES", "POISONED", "CONSUMERS", "")), rows)
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n"));
    }
}
