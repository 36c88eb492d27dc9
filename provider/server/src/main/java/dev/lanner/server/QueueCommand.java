package dev.lanner.server;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.operations.QueueJson;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "queue", description = "Creates, changes, inspects and removes queues.")
final class QueueCommand extends DestinationCommand {
    QueueCommand() {
        super("queue", QueueName::parse);
    }

    @Command(description = "Lists the queues.")
    int list() {
        return main.withClient(client -> {
            List<QueueStatus> queues = client.admin().list();
            return main.report(
                    QueueFormat.table(queues),
                    queues.stream().map(QueueJson::of).toList());
        });
    }

    @Command(description = "Shows a queue's counts and settings, and what holds it up.")
    int show(@Parameters(paramLabel = "NAME") String name) {
        QueueName queue = QueueName.parse(name);
        return main.withClient(client -> {
            QueueStatus status = client.admin().describe(queue);
            return main.report(QueueFormat.details(status), QueueJson.of(status));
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
