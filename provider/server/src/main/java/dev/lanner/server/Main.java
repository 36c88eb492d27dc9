package dev.lanner.server;

import dev.lanner.core.error.LannerException;
import dev.lanner.server.access.GrantCommand;
import dev.lanner.server.access.GroupCommand;
import dev.lanner.server.access.RightsCommand;
import dev.lanner.server.access.UserCommand;
import dev.lanner.server.admin.ApplyCommand;
import dev.lanner.server.admin.ClusterCommand;
import dev.lanner.server.admin.DirectoryCommand;
import dev.lanner.server.admin.MachineCommand;
import dev.lanner.server.admin.OutgoingCommand;
import dev.lanner.server.admin.PeerCommand;
import dev.lanner.server.admin.QueueCommand;
import dev.lanner.server.admin.StatusCommand;
import dev.lanner.server.admin.TopicCommand;
import dev.lanner.server.admin.TxCommand;
import dev.lanner.server.cli.OptionTypes;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Terminal;
import dev.lanner.server.messages.BulkCommand;
import dev.lanner.server.messages.ExportCommand;
import dev.lanner.server.messages.ImportCommand;
import dev.lanner.server.messages.PeekCommand;
import dev.lanner.server.messages.ReceiveCommand;
import dev.lanner.server.messages.SendCommand;
import dev.lanner.server.store.StoreCommand;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Finds the command that the arguments name, and runs it. */
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            ServerCommand.class,
            ApplyCommand.class,
            StatusCommand.class,
            QueueCommand.class,
            TopicCommand.class,
            MachineCommand.class,
            PeerCommand.class,
            OutgoingCommand.class,
            DirectoryCommand.class,
            SendCommand.class,
            ReceiveCommand.class,
            PeekCommand.class,
            BulkCommand.Move.class,
            BulkCommand.Retry.class,
            BulkCommand.Delete.class,
            ExportCommand.class,
            ImportCommand.class,
            TxCommand.class,
            ClusterCommand.class,
            StoreCommand.class,
            UserCommand.class,
            GroupCommand.class,
            GrantCommand.Allow.class,
            GrantCommand.Deny.class,
            GrantCommand.Revoke.class,
            RightsCommand.class,
            CompletionCommand.class);

    private Main() {}

    public static void main(String[] args) {
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tF %1$tT %4$s %5$s%6$s%n");
        // Netty's leak sampling takes a stack trace on the path of one message in about a hundred.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        // Netty wants this only for its channels' ids, and warns on a machine that has no network card.
        System.getProperties().putIfAbsent("io.netty.machineId", "00:00:00:00:00:01");
        // Picocli would look for Groovy and load java.sql at each start.
        System.getProperties().putIfAbsent("picocli.disable.closures", "true");
        System.getProperties().putIfAbsent("picocli.converters.excludes", "java.sql.*,java.time.*");
        Terminal terminal = Terminal.ofThisProcess();
        try {
            System.exit(run(terminal, args));
        } catch (OutOfMemoryError e) {
            // Java's own exit code would be 1, which says that no message was there.
            System.exit(
                    terminal.fail(
                            "Java ran out of memory, so the work is unfinished. Raise -Xmx in JAVA_OPTS to ten times the largest message."));
        }
    }

    static int run(Terminal terminal, String... args) {
        // Where the locale cannot decode an argument, Java puts this in its place without a word.
        if (Arrays.stream(args).anyMatch(argument -> argument.indexOf('\uFFFD') >= 0)) {
            return terminal.fail(
                    "An argument has characters that this locale cannot decode. Use a UTF-8 locale, or send a file.");
        }
        var lanner = new CommandLine(new RootCommand(terminal));
        commandsFor(List.of(args)).forEach(lanner::addSubcommand);
        return lanner.registerConverter(Duration.class, OptionTypes::duration)
                .registerConverter(Instant.class, OptionTypes::instant)
                .registerConverter(UUID.class, OptionTypes::guid)
                .setExpandAtFiles(false)
                .setOut(terminal.writer())
                .setParameterExceptionHandler(
                        (failure, arguments) -> terminal.fail(UsageErrors.message(failure, arguments)))
                .setExecutionExceptionHandler((failure, command, parsed) -> terminal.fail(
                        failure instanceof LannerException known ? known.getMessage() : failure.toString()))
                .execute(args);
    }

    /** Picocli inspects each command that it is given, at every start, so it gets only the one that is named. */
    private static List<Class<?>> commandsFor(List<String> arguments) {
        int at = 0;
        while (at < arguments.size()
                && (arguments.get(at).startsWith("--url") || arguments.get(at).equals("--json"))) {
            at += arguments.get(at).equals("--url") ? 2 : 1;
        }
        String name = at < arguments.size() ? arguments.get(at) : "";
        for (Class<?> command : COMMANDS) {
            if (command != CompletionCommand.class
                    && command.getAnnotation(Command.class).name().equals(name)) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }
}
