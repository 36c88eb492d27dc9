package dev.lanner.server;

import dev.lanner.core.wire.Endpoint;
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

@Command(name = "server", description = "Runs a queue manager until it is stopped.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ServerCommand implements Callable<Integer> {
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
        try (QueueManager manager = QueueManager.open(data, capacity)) {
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
}
