package dev.lanner.server.trigger;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.core.error.LannerException;
import dev.lanner.operations.Section;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server's triggers. Close them before their queue manager. */
public final class Triggers implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(10);
    private static final Duration ABORT_TIME = Duration.ofSeconds(2);

    private final List<TriggerDefinition> definitions;
    private final List<Status> statuses = new ArrayList<>();
    private final List<Worker> workers = new ArrayList<>();
    private @Nullable Client client;

    private Triggers(List<TriggerDefinition> definitions) {
        this.definitions = definitions;
    }

    /** Reads and checks the file's {@code [[trigger]]} tables. It runs nothing that they name. */
    public static List<TriggerDefinition> read(Section root) {
        List<TriggerDefinition> definitions = new ArrayList<>();
        Map<String, Integer> lines = new HashMap<>();
        for (Section table : root.sections("trigger")) {
            var definition = new TriggerDefinition(table);
            Integer earlier = lines.putIfAbsent(definition.name, table.line());
            if (earlier != null) {
                throw table.error("name", "The trigger at line %d has this name too.".formatted(earlier));
            }
            definitions.add(definition);
        }
        return List.copyOf(definitions);
    }

    /** Starts those that are enabled, with the rights of the connector. Their queues need not exist yet. */
    public static Triggers start(List<TriggerDefinition> definitions, Connector connector) {
        var triggers = new Triggers(definitions);
        definitions.forEach(definition -> triggers.add(definition, connector));
        triggers.workers.forEach(Worker::start);
        return triggers;
    }

    /** For each: name, queue, processing, enabled, serialized, rules, state, fired, failed and, if there is one, lastError. */
    public List<Map<String, Object>> states() {
        return statuses.stream().map(Status::fields).toList();
    }

    /** Gives running actions 10 seconds to finish, and then ends them. */
    @Override
    public void close() {
        close(GRACE);
    }

    synchronized void close(Duration grace) {
        workers.forEach(Worker::stop);
        awaitWorkers(grace);
        workers.forEach(Worker::abort);
        awaitWorkers(ABORT_TIME);
        statuses.forEach(Status::stopped);
        definitions.forEach(
                trigger -> trigger.rules.all().forEach(rule -> rule.action().close()));
        try {
            if (client != null) {
                client.close();
            }
        } catch (LannerException refusal) {
            Status.LOG.log(Level.WARNING, "A handler's last send was refused. " + refusal.getMessage());
        }
    }

    private void add(TriggerDefinition trigger, Connector connector) {
        var status = new Status(trigger);
        statuses.add(status);
        if (trigger.enabled) {
            if (client == null) {
                client = connector.connect();
                client.start();
            }
            Source source = Source.of(trigger, client);
            for (int count = 0; count < trigger.workers; count++) {
                workers.add(new Worker(trigger, client, source, status));
            }
        }
    }

    private void awaitWorkers(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            for (Worker worker : workers) {
                worker.awaitEnd(deadline);
            }
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        }
    }
}
