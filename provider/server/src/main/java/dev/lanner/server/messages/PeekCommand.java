package dev.lanner.server.messages;

import dev.lanner.client.Browser;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.RootCommand;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "peek", description = "Prints the next message's body, and leaves the message as it is.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class PeekCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Mixin
    private Selection selection;

    @Option(names = "--any-state", description = "Also show messages that are delayed, wait for a retry, or are held.")
    private boolean anyState;

    @Override
    public Integer call() {
        return peek(root, selection.queue(), selection, anyState);
    }

    public static int peek(RootCommand root, QueueName queue, Selection selection, boolean anyState) {
        String selector = selection.selector();
        long count = selection.count();
        return root.manager().whereQueueIs(queue, (client, there) -> {
            ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC);
            Browser browser = anyState ? session.inventory(there, selector, 0, true) : session.browse(there, selector);
            long shown = 0;
            for (WholeMessage message; shown < count && (message = browser.next()) != null; shown++) {
                MessageFormat.print(message, root);
            }
            if (shown == 0) {
                root.terminal.note("No %s is %sin '%s'."
                        .formatted(selector.isEmpty() ? "message" : "such message", anyState ? "" : "ready ", queue));
            }
            return shown == 0 ? ExitCode.NO_MESSAGE : ExitCode.DONE;
        });
    }
}
