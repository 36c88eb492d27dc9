package dev.lanner.server;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.PeerAdmin;
import dev.lanner.client.Secrets;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.NearNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.EmbeddedManagers.Share;
import dev.lanner.core.wire.Login;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.SharedManagers;
import dev.lanner.server.FieldOptions.Receipts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code lanner} command, with the options that all its subcommands share. */
@Command(
        name = "lanner",
        description = "Runs a queue manager, and works with its queues and messages.",
        versionProvider = Main.Version.class,
        footer = "%nTo log in, set LANNER_USER, and LANNER_PASSWORD or LANNER_PASSWORD_FILE.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:Done",
            "1:No message was there",
            "2:Failed",
            "3:Some messages were left, and standard error says why"
        })
public final class Main {
    static final int DONE = 0;
    static final int NO_MESSAGE = 1;
    static final int FAILED = 2;
    static final int SOME_LEFT = 3;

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
            StoreCommand.class,
            UserCommand.class,
            GroupCommand.class,
            GrantCommand.Allow.class,
            GrantCommand.Deny.class,
            GrantCommand.Revoke.class,
            RightsCommand.class,
            CompletionCommand.class);

    final Terminal terminal;

    @Option(
            names = "--url",
            scope = ScopeType.INHERIT,
            paramLabel = "URL",
            description = "The queue manager. Default: LANNER_URL, or else " + LannerUrl.DEFAULT + ".")
    private @Nullable String url;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, one value to a line.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            scope = ScopeType.INHERIT,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show Lanner's version.")
    boolean version;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Lanner " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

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
        var lanner = new CommandLine(new Main(terminal));
        commandsFor(List.of(args)).forEach(lanner::addSubcommand);
        return lanner.registerConverter(Duration.class, OptionTypes::duration)
                .registerConverter(Instant.class, OptionTypes::instant)
                .registerConverter(UUID.class, OptionTypes::guid)
                .registerConverter(Receipts.class, OptionTypes::receipts)
                .setExpandAtFiles(false)
                .setOut(terminal.writer())
                .setParameterExceptionHandler((failure, arguments) -> terminal.fail("%s See '%s --help'."
                        .formatted(
                                explained(failure, arguments),
                                failure.getCommandLine().getCommandSpec().qualifiedName())))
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

    /** Connects for the length of one command, and returns its exit code. */
    int withClient(Function<Client, Integer> command) {
        LannerUrl parsed = LannerUrl.parse(
                url != null ? url : terminal.environment().getOrDefault("LANNER_URL", LannerUrl.DEFAULT));
        Login login = Secrets.login(terminal.environment(), "LANNER");
        if (parsed.kind() == LannerUrl.Kind.EMBEDDED && Files.notExists(Path.of(parsed.place()))) {
            terminal.note("There is no folder %s, so this starts an empty store there.".formatted(parsed.place()));
        }
        return withClient(parsed, login, command);
    }

    /** Works on a stopped server's folder if one is given, and otherwise connects. */
    int withClient(@Nullable Path folder, Function<Client, Integer> command) {
        return folder == null ? withClient(command) : asOwnerOf(folder, command);
    }

    /** Connects to the queue manager that has the queue, with the same login. The command gets the queue's name there. */
    int whereQueueIs(QueueName queue, BiFunction<Client, QueueName, Integer> command) {
        return withClient(client -> {
            PeerAdmin.Location location = client.peers().locate(queue);
            if (!location.isRemote()) {
                return command.apply(client, queue);
            }
            try (Client there = client.connectTo(location)) {
                return command.apply(there, location.queue());
            }
        });
    }

    /** Opens the store of a server that is stopped, as the folder's owner, who needs no login. */
    @SuppressWarnings("try") // The share is held so that the URL finds the folder open already.
    int asOwnerOf(Path folder, Function<Client, Integer> command) {
        if (url != null) {
            throw new LannerException(ErrorCode.INVALID_ARGUMENT, "Give either --data or --url, not both.");
        }
        if (folder.toAbsolutePath().toString().contains("?")) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "This needs a path to the data folder without '?' in it. Nothing was done.");
        }
        LannerUrl embedded = LannerUrl.parse("lanner:embedded:" + folder.toAbsolutePath());
        if (!QueueManager.hasStore(Path.of(embedded.place()))) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no store in %s that this account can read, so nothing was done. Give the folder of 'lanner server --data', which makes a store when it first starts."
                            .formatted(embedded.place()));
        }
        try (Share unused = SharedManagers.inStoppedFolder(Path.of(embedded.place()))) {
            return withClient(embedded, Login.NONE, command);
        } catch (LannerException failure) {
            throw failure.code() == ErrorCode.STORE_LOCKED
                    ? advised(failure, "While it runs, leave out --data and log in.")
                    : failure;
        }
    }

    private static int withClient(LannerUrl url, Login login, Function<Client, Integer> command) {
        try (var connector = new Connector(url);
                Client client = connector.connect(login)) {
            return command.apply(client);
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.LOGIN_REFUSED) {
                throw failure;
            }
            throw advised(
                    failure,
                    login.password().isEmpty()
                            ? "Set LANNER_USER, and LANNER_PASSWORD or LANNER_PASSWORD_FILE."
                            : "Check LANNER_USER and LANNER_PASSWORD. To replace a lost password, see 'lanner user password --help'.");
        }
    }

    static LannerException advised(LannerException failure, String advice) {
        return new LannerException(failure.code(), failure.getMessage() + " " + advice, failure);
    }

    private static String explained(ParameterException failure, String[] arguments) {
        String cause = String.valueOf(withoutPasswords(failure, arguments));
        List<String> near =
                failure instanceof UnmatchedArgumentException unmatched && cause.equals(failure.getMessage())
                        ? nearest(unmatched)
                        : List.of();
        return cause
                + (cause.endsWith(".") || cause.endsWith("?") ? "" : ".")
                + (near.isEmpty() ? "" : " Did you mean '" + near.get(0) + "'?");
    }

    private static List<String> nearest(UnmatchedArgumentException failure) {
        CommandSpec command = failure.getCommandLine().getCommandSpec();
        return failure.getUnmatched().isEmpty()
                ? List.of()
                : NearNames.of(
                        failure.getUnmatched().get(0),
                        failure.isUnknownOption()
                                ? command.optionsMap().keySet()
                                : command.subcommands().keySet());
    }

    /** Picocli repeats the arguments that it does not understand, and standard error often goes to a log. */
    private static @Nullable String withoutPasswords(ParameterException failure, String[] arguments) {
        boolean setsPassword = failure.getCommandLine().getCommandSpec().findOption("--password-stdin") != null;
        if ((setsPassword && failure instanceof UnmatchedArgumentException)
                || Arrays.stream(arguments)
                        .anyMatch(argument -> argument.matches("(?s)--?pass(word|wd)?(-stdin=.*|=.*)?"))) {
            return "An argument is not known, and is not shown in case it is a password. A password is never an argument: "
                    + (setsPassword ? "pipe it to --password-stdin" : "set LANNER_USER and LANNER_PASSWORD");
        }
        return failure.getMessage();
    }

    /** For what only adds to a command's output. Null if the user lacks the right to it. */
    static <T> @Nullable T ifPermitted(Supplier<T> extra) {
        try {
            return extra.get();
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.ACCESS_DENIED) {
                throw failure;
            }
            return null;
        }
    }

    /** Reports a result as text, or as JSON if that was asked for. */
    int report(String text, Object value) {
        return reportLazily(() -> text, () -> value);
    }

    /** For a long result, of which only the form that is printed should be made. */
    int reportLazily(Supplier<String> text, Supplier<Object> value) {
        if (json) {
            terminal.printJson(value.get());
        } else {
            terminal.println(text.get());
        }
        return DONE;
    }

    /** Reports a change that has been made, so an error in the printing says that too. */
    int reportChange(String text, Map<String, ?> fields) {
        Terminal.printing(() -> report(text, new TreeMap<>(fields)), "The command took effect: " + text);
        return DONE;
    }
}
