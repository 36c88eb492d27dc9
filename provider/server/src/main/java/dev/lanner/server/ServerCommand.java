package dev.lanner.server;

import dev.lanner.client.Secrets;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.QueueManager.Capacity;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "server",
        description = "Runs a queue manager until it is stopped.",
        footer =
                "%nWhile there are no users, LANNER_ADMIN_USER and LANNER_ADMIN_PASSWORD add the first. With _FILE added, either names a file.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ServerCommand implements Callable<Integer> {
    private static final String ADMIN = "LANNER_ADMIN";

    @ParentCommand
    private Main main;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "lanner-data",
            description = "The data folder. Default: ${DEFAULT-VALUE}.")
    private Path data;

    @Mixin
    private ListenOptions listen;

    @Option(
            names = "--max-message-bytes",
            paramLabel = "N",
            description = "The largest body. Default: ${DEFAULT-VALUE}.")
    private int messageBytesMax = QueueManager.DEFAULT_MESSAGE_BYTES_MAX;

    @Option(names = "--max-connections", paramLabel = "N", description = "In all. Default: ${DEFAULT-VALUE}.")
    private int connectionsMax = Capacity.DEFAULT.connections();

    @Option(names = "--max-consumers", paramLabel = "N", description = "In all. Default: ${DEFAULT-VALUE}.")
    private int consumersMax = Capacity.DEFAULT.consumers();

    @Option(
            names = "--max-uncommitted-bytes",
            paramLabel = "N",
            description = "What one connection's open transactions may hold. Default: ${DEFAULT-VALUE}.")
    private long uncommittedBytesMax = Capacity.DEFAULT.uncommittedBytes();

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        if (Stream.of(spec, spec.root())
                .anyMatch(command -> command.commandLine().getParseResult().hasMatchedOption("--url"))) {
            throw new ParameterException(spec.commandLine(), "A server takes --listen, --port and --data, not --url");
        }
        Endpoint endpoint = listen.endpoint(spec.commandLine());
        var capacity = new Capacity(messageBytesMax, connectionsMax, consumersMax, uncommittedBytesMax);
        try (QueueManager manager = open(capacity)) {
            String url = manager.listen(endpoint);
            Runtime.getRuntime().addShutdownHook(new Thread(manager::close, "lanner-shutdown"));
            String folder = data.toAbsolutePath().toString();
            main.report(
                    "Lanner is ready at " + url + ", with its data in " + folder,
                    new TreeMap<>(Map.of("status", "ready", "url", url, "data", folder)));
            new CountDownLatch(1).await();
            return Main.DONE;
        }
    }

    /** Once there are users the variables are not read, so their secret can be taken away, and a new password stays. */
    private QueueManager open(Capacity capacity) {
        QueueManager manager = QueueManager.open(data, capacity);
        Map<String, String> environment = main.terminal.environment();
        if (environment.keySet().stream().noneMatch(variable -> variable.startsWith(ADMIN + "_"))) {
            return manager;
        } else if (manager.hasUsers()) {
            main.terminal.note("There are users already, so the %s variables are ignored.".formatted(ADMIN));
            return manager;
        }
        manager.close();
        Login first = Secrets.login(environment, ADMIN);
        if (first.password().isEmpty()) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The first administrator needs %1$s_USER, and %1$s_PASSWORD or %1$s_PASSWORD_FILE. The server was not started."
                            .formatted(ADMIN));
        }
        main.asOwnerOf(data, client -> {
            client.security().addUser(first.user(), PasswordHash.of(first.password()), true);
            main.terminal.note(
                    "Added the administrator '%s'. Logins are now on.".formatted(QueueName.foldCase(first.user())));
            return Main.DONE;
        });
        return QueueManager.open(data, capacity);
    }
}
