package dev.lanner.server;

import dev.lanner.core.wire.Frame;
import dev.lanner.manager.QueueManager;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "server", description = "Runs a queue manager on loopback until it is stopped.")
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

    @Option(names = "--port", paramLabel = "PORT", description = "0 takes a free one. Default: ${DEFAULT-VALUE}.")
    private int port = Frame.DEFAULT_PORT;

    @Option(
            names = "--max-message-bytes",
            paramLabel = "N",
            description = "The largest body. Default: ${DEFAULT-VALUE}.")
    private int messageBytesMax = QueueManager.DEFAULT_MESSAGE_BYTES_MAX;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        if (Stream.of(spec, spec.root())
                .anyMatch(command -> command.commandLine().getParseResult().hasMatchedOption("--url"))) {
            throw new ParameterException(spec.commandLine(), "A server takes --port and --data, not --url");
        }
        try (QueueManager manager = QueueManager.open(data, messageBytesMax)) {
            InetSocketAddress address = manager.listen(port);
            Runtime.getRuntime().addShutdownHook(new Thread(manager::close, "lanner-shutdown"));
            String url = "lanner://localhost:" + address.getPort();
            String folder = data.toAbsolutePath().toString();
            main.report(
                    "Lanner is ready at " + url + ", with its data in " + folder,
                    new TreeMap<>(Map.of("status", "ready", "url", url, "data", folder)));
            new CountDownLatch(1).await();
            return Main.DONE;
        }
    }
}
