package dev.lanner.server;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "queue", description = "Creates, inspects and removes queues.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class QueueCommand {
    @ParentCommand
    private Main main;

    @Command(description = "Creates a queue.")
    int create(@Parameters(paramLabel = "NAME") String name, @Mixin Retries retries) {
        QueueSettings settings = retries.settings();
        return change(name, "Created", (admin, queue) -> admin.create(queue, settings));
    }

    @Command(description = "Lists the queues.")
    int list() {
        return main.withClient(client -> {
            List<QueueStatus> queues = client.admin().list();
            return main.report(
                    QueueFormat.table(queues),
                    queues.stream().map(QueueFormat::fields).toList());
        });
    }

    @Command(description = "Shows a queue's counts and settings, and what holds it up.")
    int show(@Parameters(paramLabel = "NAME") String name) {
        QueueName queue = QueueName.parse(name);
        return main.withClient(client -> {
            QueueStatus status = client.admin().describe(queue);
            return main.report(QueueFormat.details(status), QueueFormat.fields(status));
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

    @Command(description = "Removes a queue's messages, but not those in its poison subqueue.")
    int purge(@Parameters(paramLabel = "NAME") String name) {
        return remove(name, "Purged", Admin::purge);
    }

    @Command(description = "Deletes a queue, its poison subqueue and their messages.")
    int delete(@Parameters(paramLabel = "NAME") String name) {
        return remove(name, "Deleted", Admin::delete);
    }

    private int change(String name, String verb, BiConsumer<Admin, QueueName> change) {
        QueueName queue = QueueName.parse(name);
        return main.withClient(client -> {
            change.accept(client.admin(), queue);
            return reportChange("%s queue '%s'.".formatted(verb, queue), Map.of("name", queue.toString()));
        });
    }

    private int remove(String name, String verb, ToLongBiFunction<Admin, QueueName> removal) {
        QueueName queue = QueueName.parse(name);
        return main.withClient(client -> {
            long removed = removal.applyAsLong(client.admin(), queue);
            return reportChange(
                    "%s queue '%s'. Messages removed: %d.".formatted(verb, queue, removed),
                    new TreeMap<>(Map.of("name", queue.toString(), "removed", removed)));
        });
    }

    private int reportChange(String text, Object value) {
        Terminal.printing(() -> main.report(text, value), "The command took effect: " + text);
        return Main.DONE;
    }

    /** What a queue does when a delivery fails. */
    static final class Retries {
        @Option(
                names = "--max-attempts",
                paramLabel = "N",
                description =
                        "Failed deliveries before a message moves to NAME;poison, or 0 for never. Default: 18, or 0 if ordered.")
        private @Nullable Integer maxAttempts;

        @Option(names = "--immediate-retries", paramLabel = "N", description = "Retries with no delay. Default: 5.")
        private int immediateRetries = QueueSettings.DEFAULT.immediateRetries();

        @Option(
                names = "--retry-delay",
                paramLabel = "TIME",
                description = "The first delay, which then doubles. Default: 1s.")
        private Duration delay = Duration.ofMillis(QueueSettings.DEFAULT.retryDelayMillis());

        @Option(
                names = "--max-retry-delay",
                paramLabel = "TIME",
                description = "Where the doubling stops. Default: 30m.")
        private @Nullable Duration delayMax;

        @Option(names = "--ordered", description = "Later messages wait behind one that waits for a retry.")
        private boolean ordered;

        QueueSettings settings() {
            QueueSettings usual = ordered ? QueueSettings.ORDERED : QueueSettings.DEFAULT;
            return new QueueSettings(
                    Objects.requireNonNullElse(maxAttempts, usual.maxAttempts()),
                    immediateRetries,
                    delay.toMillis(),
                    delayMax == null ? Math.max(delay.toMillis(), usual.retryDelayMaxMillis()) : delayMax.toMillis(),
                    ordered);
        }
    }
}
