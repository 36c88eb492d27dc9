package dev.lanner.server.messages;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Received;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.RootCommand;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "receive",
        description = "Prints the next message's body, and removes the message once that is written.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ReceiveCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Mixin
    private Selection selection;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            defaultValue = "5s",
            description = "How long to wait for each message. Default: ${DEFAULT-VALUE}.")
    private Duration timeout;

    @Override
    public Integer call() {
        QueueName queue = selection.queue();
        String selector = selection.selector();
        long count = selection.count();
        return root.manager().whereQueueIs(queue, (client, there) -> {
            ClientSession session = client.openSession(AcknowledgeMode.MANUAL);
            ClientConsumer consumer = session.subscribe(there, selector);
            client.start();
            for (long done = 0; done < count; done++) {
                Received received = consumer.receive(timeout);
                if (received == null && done == 0) {
                    root.terminal.note("No message came from '%s' within %d ms.".formatted(queue, timeout.toMillis()));
                    return ExitCode.NO_MESSAGE;
                }
                if (received == null) {
                    break;
                }
                try {
                    MessageFormat.print(received.message(), root);
                } catch (LannerException failure) {
                    throw Failures.advised(failure, "The message was not taken, but this counts as a failed delivery.");
                } finally {
                    received.finish();
                }
                session.commit();
            }
            return ExitCode.DONE;
        });
    }
}
