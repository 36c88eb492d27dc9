package dev.lanner.server.admin;

import static java.util.Objects.requireNonNull;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.operations.QueueChanges;
import dev.lanner.server.cli.OptionTypes;
import dev.lanner.server.cli.RootCommand;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** The commands that queues and topics have in common. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
abstract class DestinationCommand {
    @ParentCommand
    RootCommand root;

    @Spec
    private CommandSpec spec;

    private final String noun;
    private final Function<String, QueueName> parser;

    DestinationCommand(String noun, Function<String, QueueName> parser) {
        this.noun = noun;
        this.parser = parser;
    }

    @Command(description = "Creates a ${PARENT-COMMAND-NAME}.")
    int create(
            @Parameters(paramLabel = "NAME") String name,
            @Option(
                            names = "--kind",
                            paramLabel = "KIND",
                            completionCandidates = OptionTypes.KindWords.class,
                            description =
                                    "any, transactional or non-transactional. It cannot be changed later. Default: any.")
                    @Nullable
                    String kind,
            @Mixin QueueOptions options) {
        QueueChanges changes = QueueOptions.givenTo(subcommand("create"));
        return change(name, "Created", (admin, queue) -> {
            changes.create(admin, queue);
            noteWhatIsIgnored(changes, queue);
        });
    }

    @Command(description = "Changes the settings that are given, and leaves the others as they are.")
    int set(@Parameters(paramLabel = "NAME") String name, @Mixin QueueOptions options) {
        QueueChanges changes = QueueOptions.givenTo(subcommand("set"));
        if (changes.isEmpty()) {
            throw new ParameterException(subcommand("set"), "Give at least one setting to change");
        }
        return change(name, "Changed", (admin, queue) -> {
            changes.update(admin, queue);
            noteWhatIsIgnored(changes, queue);
        });
    }

    @Command(
            description =
                    "Gives a ${PARENT-COMMAND-NAME} to a user, who then has every right on it that is not denied.")
    int owner(@Parameters(paramLabel = "NAME") String name, @Parameters(paramLabel = "USER") String given) {
        QueueName parsed = parser.apply(name);
        String user = QueueName.foldCase(given);
        return root.manager().withClient(client -> {
            client.security().setOwner(parsed, user);
            return root.reportChange(
                    "User '%s' owns '%s'.".formatted(user, parsed), Map.of("name", parsed.toString(), "owner", user));
        });
    }

    final int change(String name, String verb, BiConsumer<Admin, QueueName> change) {
        QueueName queue = parser.apply(name);
        return root.manager().withClient(client -> {
            change.accept(client.admin(), queue);
            return root.reportChange("%s %s '%s'.".formatted(verb, noun, queue), Map.of("name", queue.toString()));
        });
    }

    final int remove(String name, String verb, ToLongBiFunction<Admin, QueueName> removal) {
        QueueName queue = parser.apply(name);
        return root.manager().withClient(client -> {
            long removed = removal.applyAsLong(client.admin(), queue);
            return root.reportChange(
                    "%s %s '%s'. Messages removed: %d.".formatted(verb, noun, queue, removed),
                    Map.of("name", queue.toString(), "removed", removed));
        });
    }

    private CommandLine subcommand(String name) {
        return requireNonNull(spec.subcommands().get(name));
    }

    private void noteWhatIsIgnored(QueueChanges changes, QueueName queue) {
        if (changes.hasIgnoredBasePriority(queue)) {
            root.terminal.note("'%s' is not a public queue, so its base priority stays 0.".formatted(queue));
        }
    }
}
