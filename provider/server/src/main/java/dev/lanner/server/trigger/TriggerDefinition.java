package dev.lanner.server.trigger;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Section;
import java.util.Objects;

/** One {@code [[trigger]]} table, checked. Only {@link Triggers} reads it. */
public final class TriggerDefinition {
    private static final int PARALLEL_DEFAULT = 4;
    private static final int PARALLEL_MAX = 64;

    final String name;
    final QueueName queue;
    final Processing processing;
    final boolean enabled;
    final boolean serialized;
    final int workers;
    final Rules rules;

    TriggerDefinition(Section table) {
        table.only("name", "queue", "processing", "enabled", "serialized", "parallel", "rule");
        name = table.requiredText("name");
        String queueText = table.requiredText("queue");
        queue = table.checking("queue", () -> QueueName.parse(queueText));
        if (queue.isTopic() || queue.isOutgoing() || queue.elements().size() > 1) {
            throw table.error(
                    "queue",
                    Quoted.of(queueText) + " is not one queue that can be read. For a topic, watch a member queue.");
        }
        Processing given = table.choice("processing", Processing.values());
        if (given == null) {
            throw table.error("The key 'processing' is missing. Give peeking, retrieval or transactional-retrieval.");
        }
        processing = given;
        enabled = Objects.requireNonNullElse(table.flag("enabled"), true);
        Long parallel = table.number("parallel", 1, PARALLEL_MAX);
        serialized = Objects.requireNonNullElse(table.flag("serialized"), parallel == null || parallel == 1);
        if (serialized && parallel != null && parallel > 1) {
            throw table.error(
                    "parallel", "A serialized trigger handles one message at a time. Remove one of the two keys.");
        }
        workers = serialized ? 1 : parallel == null ? PARALLEL_DEFAULT : parallel.intValue();
        rules = Rules.read(table);
    }
}
