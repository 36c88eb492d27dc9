package dev.lanner.server;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.QueueProperties.DeadLetters;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.server.FieldOptions.Receipts;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code lanner} command, with the options that all its subcommands share. */
@Command(
        name = "lanner",
        description = "Runs a queue manager, and works with its queues and messages.",
        subcommands = {
            ServerCommand.class,
            QueueCommand.class,
            MachineCommand.class,
            SendCommand.class,
            ReceiveCommand.class,
            PeekCommand.class,
            TxCommand.class
        },
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:Done", "1:No message was there", "2:Failed"})
public final class Main {
    static final int DONE = 0;
    static final int NO_MESSAGE = 1;
    static final int FAILED = 2;

    final Terminal terminal;

    @Option(
            names = "--url",
            scope = ScopeType.INHERIT,
            paramLabel = "URL",
            description = "The queue manager. Default: LANNER_URL, or else " + LannerUrl.DEFAULT + ".")
    private String url = Objects.requireNonNullElse(System.getenv("LANNER_URL"), LannerUrl.DEFAULT);

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, one value to a line.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            scope = ScopeType.INHERIT,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tF %1$tT %4$s %5$s%6$s%n");
        // Netty's leak sampling takes a stack trace on the path of one message in about a hundred.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        // System.out would swallow a failed write, and a message must not be confirmed after one.
        var out = new FileOutputStream(FileDescriptor.out);
        System.exit(run(new Terminal(System.in, out, System.err, Terminal.isInteractive()), args));
    }

    static int run(Terminal terminal, String... args) {
        // Where the locale cannot decode an argument, Java puts this in its place without a word.
        if (Arrays.stream(args).anyMatch(argument -> argument.indexOf('\uFFFD') >= 0)) {
            return terminal.fail(
                    "An argument has characters that this locale cannot decode. Use a UTF-8 locale, or send a file.");
        }
        return new CommandLine(new Main(terminal))
                .registerConverter(Duration.class, OptionTypes::duration)
                .registerConverter(UUID.class, OptionTypes::guid)
                .registerConverter(Kind.class, OptionTypes.oneOf(Kind.values()))
                .registerConverter(DeadLetters.class, OptionTypes.oneOf(DeadLetters.values()))
                .registerConverter(Receipts.class, OptionTypes.oneOf(Receipts.values()))
                .setExpandAtFiles(false)
                .setOut(terminal.writer())
                .setParameterExceptionHandler((failure, arguments) -> terminal.fail("%s. See '%s --help'."
                        .formatted(
                                failure.getMessage(),
                                failure.getCommandLine().getCommandSpec().qualifiedName())))
                .setExecutionExceptionHandler((failure, command, parsed) -> terminal.fail(
                        failure instanceof LannerException known ? known.getMessage() : failure.toString()))
                .execute(args);
    }

    /** Connects for the length of one command, and returns its exit code. */
    int withClient(Function<Client, Integer> command) {
        LannerUrl parsed = LannerUrl.parse(url);
        if (parsed.kind() == LannerUrl.Kind.EMBEDDED && Files.notExists(Path.of(parsed.place()))) {
            terminal.note("There is no folder %s, so this starts an empty store there.".formatted(parsed.place()));
        }
        try (var connector = new Connector(parsed);
                Client client = connector.connect()) {
            return command.apply(client);
        }
    }

    /** Reports a result as text, or as JSON if that was asked for. */
    int report(String text, Object value) {
        if (json) {
            terminal.printJson(value);
        } else {
            terminal.println(text);
        }
        return DONE;
    }
}
