package dev.lanner.server;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToLongBiFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "queue", description = "Creates, changes, inspects and removes queues.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class QueueCommand {
    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    @Command(description = "Creates a queue.")
    int create(
            @Parameters(paramLabel = "NAME") String name,
            @Option(
                            names = "--kind",
                            paramLabel = "KIND",
                            defaultValue = "any",
                            description =
                                    "any, transactional or non-transactional. It cannot be changed later. Default: any.")
                    Kind kind,
            @Mixin PropertyOptions options,
            @Mixin RetryOptions retries) {
        QueueSettings settings =
                retries.applyTo(kind == Kind.TRANSACTIONAL ? QueueSettings.ORDERED : QueueSettings.DEFAULT);
        QueueProperties properties = options.applyTo(QueueProperties.DEFAULT.withKind(kind));
        return change(name, "Created", (admin, queue) -> {
            admin.create(queue, settings, properties);
            options.noteWhatIsIgnored(queue, main.terminal);
        });
    }

    @Command(description = "Changes the settings that are given, and leaves the others as they are.")
    int set(@Parameters(paramLabel = "NAME") String name, @Mixin PropertyOptions options, @Mixin RetryOptions retries) {
        CommandLine command = spec.subcommands().get("set");
        if (command != null
                && command.getParseResult().matchedOptions().stream().allMatch(OptionSpec::inherited)) {
            throw new ParameterException(command, "Give at least one setting to change");
        }
        return change(name, "Changed", (admin, queue) -> {
            admin.update(queue, retries::applyTo, options::applyTo);
            options.noteWhatIsIgnored(queue, main.terminal);
        });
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

    @Command(description = "Gives a queue to a user, who then has every right on it that is not denied.")
    int owner(@Parameters(paramLabel = "NAME") String name, @Parameters(paramLabel = "USER") String user) {
        return GrantCommand.setOwner(main, QueueName.parse(name), user);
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

    private int change(String name, String verb, BiConsumer<Admin, QueueName> change) {
        QueueName queue = QueueName.parse(name);
        return main.withClient(client -> {
            change.accept(client.admin(), queue);
            return main.reportChange("%s queue '%s'.".formatted(verb, queue), Map.of("name", queue.toString()));
        });
    }

    private int remove(String name, String verb, ToLongBiFunction<Admin, QueueName> removal) {
        QueueName queue = QueueName.parse(name);
        return main.withClient(client -> {
            long removed = removal.applyAsLong(client.admin(), queue);
            return main.reportChange(
                    "%s queue '%s'. Messages removed: %d.".formatted(verb, queue, removed),
                    Map.of("name", queue.toString(), "removed", removed));
        });
    }
}
