package dev.lanner.server;

import dev.lanner.client.Browser;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(name = "peek", description = "Prints the next message's body, and leaves the message as it is.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class PeekCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Mixin
    private Selection selection;

    @Override
    public Integer call() {
        return peek(main, selection.queue(), selection);
    }

    static int peek(Main main, QueueName queue, Selection selection) {
        String selector = selection.selector();
        long count = selection.count();
        return main.whereQueueIs(queue, (client, there) -> {
            Browser browser = client.openSession(AcknowledgeMode.AUTOMATIC).browse(there, selector);
            long shown = 0;
            for (WholeMessage message; shown < count && (message = browser.next()) != null; shown++) {
                MessageFormat.print(message, main);
            }
            if (shown == 0) {
                main.terminal.note(
                        "No %s is ready in '%s'.".formatted(selector.isEmpty() ? "message" : "such message", queue));
            }
            return shown == 0 ? Main.NO_MESSAGE : Main.DONE;
        });
    }
}
