package dev.lanner.server;

import dev.lanner.client.Secrets;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.EmbeddedManagers.Share;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.QueueManager.Capacity;
import dev.lanner.manager.SharedManagers;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The name that peers know it by. It is kept. Default: the computer's name.")
    private @Nullable String name;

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
        try (Share manager = SharedManagers.inFolder(data, capacity)) {
            setUp();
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

    /** Before it listens. */
    private void setUp() {
        boolean wantsAdministrator =
                main.terminal.environment().keySet().stream().anyMatch(variable -> variable.startsWith(ADMIN + "_"));
        if (name != null || wantsAdministrator) {
            main.asOwnerOf(data, client -> {
                if (name != null) {
                    client.peers().setName(name);
                }
                if (wantsAdministrator) {
                    addFirstAdministrator(client.security());
                }
                return Main.DONE;
            });
        }
    }

    /** Once there are users the variables are not read, so their secret can be taken away, and a new password stays. */
    private void addFirstAdministrator(SecurityAdmin security) {
        if (!security.accounts().stream().allMatch(Account::isGroup)) {
            main.terminal.note("There are users already, so the %s variables are ignored.".formatted(ADMIN));
            return;
        }
        Login first = Secrets.login(main.terminal.environment(), ADMIN);
        if (first.password().isEmpty()) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The first administrator needs %1$s_USER, and %1$s_PASSWORD or %1$s_PASSWORD_FILE. The server was not started."
                            .formatted(ADMIN));
        }
        security.addUser(first.user(), PasswordHash.of(first.password()), true);
        main.terminal.note(
                "Added the administrator '%s'. Logins are now on.".formatted(QueueName.foldCase(first.user())));
    }
}
