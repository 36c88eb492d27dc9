package dev.lanner.operations.declare;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One difference between a file and a queue manager.
 *
 * @param subject such as {@code queue 'orders'}
 * @param details such as {@code quota 1MB -> 2MB}
 */
public record Change(boolean creates, String subject, List<String> details) {
    /** Tells of it as something done, or as something that would be. */
    public String sentence(boolean done) {
        String verb = done ? (creates ? "Created" : "Changed") : (creates ? "Would create" : "Would change");
        return "%s %s%s.".formatted(verb, subject, details.isEmpty() ? "" : ": " + String.join("; ", details));
    }

    public Map<String, Object> json(boolean done) {
        return new TreeMap<>(
                Map.of("action", creates ? "create" : "change", "subject", subject, "details", details, "done", done));
    }
}
