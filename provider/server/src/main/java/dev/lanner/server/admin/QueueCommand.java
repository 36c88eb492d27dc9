package dev.lanner.server.admin;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.operations.QueueJson;
import dev.lanner.server.cli.Failures;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "queue", description = "Creates, changes, inspects and removes queues.")
public final class QueueCommand extends DestinationCommand {
    QueueCommand() {
        super("queue", QueueName::parse);
    }

    @Command(description = "Lists the queues.")
    int list() {
        return root.manager().withClient(client -> {
            List<QueueStatus> queues = client.admin().list();
            return root.reportLazily(
                    () -> QueueFormat.table(queues),
                    () -> queues.stream().map(QueueJson::of).toList());
        });
    }

    @Command(description = "Shows a queue's counts, settings and consumers, and what holds it up.")
    int show(@Parameters(paramLabel = "NAME") String name) {
        QueueName queue = QueueName.parse(name);
        return root.manager().withClient(client -> {
            QueueStatus status = client.admin().describe(queue);
            List<ConsumerStatus> consumers = status.consumers() == 0 && status.held() == 0
                    ? List.of()
                    : requireNonNullElse(
                            Failures.ifPermitted(() -> client.admin().consumers(queue)), List.of());
            Map<String, @Nullable Object> fields = QueueJson.of(status);
            fields.put("consumerList", consumers.stream().map(QueueJson::of).toList());
            return root.report(QueueFormat.details(status, consumers), fields);
        });
    }

    @Command(description = "Stops delivery from a queue. It still takes messages.")
    int pause(@Parameters(paramLabel = "NAME") String name) {
        return change(name, "Paused", Admin::pause);
    }

    @Command(description = "Resumes delivery from a queue.")
    int resume(@Parameters(paramLabel = "NAME") String name) {
        return change(name, "Resumed", Admin::resume);
    }

    @Command(description = "Removes a queue's messages, but not those in its subqueues or its journal.")
    int purge(@Parameters(paramLabel = "NAME") String name) {
        return remove(name, "Purged", Admin::purge);
    }

    @Command(description = "Deletes a queue, its subqueues, its journal and their messages.")
    int delete(@Parameters(paramLabel = "NAME") String name) {
        return remove(name, "Deleted", Admin::delete);
    }
}
