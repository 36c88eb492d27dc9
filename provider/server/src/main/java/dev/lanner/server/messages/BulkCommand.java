package dev.lanner.server.messages;

import dev.lanner.core.name.QueueName;
import dev.lanner.operations.Bulk;
import dev.lanner.operations.Choice;
import dev.lanner.operations.Tally;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.Progress;
import dev.lanner.server.cli.RootCommand;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** What {@code move}, {@code retry} and {@code delete} share. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public abstract class BulkCommand implements Callable<Integer> {
    private static final String SAFE = "%nEach batch is one commit, so it is safe to interrupt this and run it again.";

    private final String verb;
    private final String title;

    @ParentCommand
    private RootCommand root;

    @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue that the messages are in.")
    private String source;

    @Mixin
    private Filter filter;

    @Option(names = "--all", description = "Every message that is there now.")
    private boolean all;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "At most this many messages, from the front.")
    private @Nullable Long count;

    @Command(
            name = "move",
            description = "Moves messages to another queue or subqueue, with their ids and the time they have left.",
            footer = SAFE)
    public static final class Move extends BulkCommand {
        @Parameters(
                index = "1",
                paramLabel = "TARGET",
                description = "A subqueue of the same queue, or anything that 'send' takes.")
        private String target;

        Move() {
            super("Moved", "Moving");
        }

        @Override
        Bulk bulk(QueueName queue) {
            return Bulk.move(queue, QueueName.parse(target));
        }
    }

    @Command(
            name = "retry",
            description = "Sends poison messages back to their queue, or dead letters to their destinations.",
            footer = SAFE)
    public static final class Retry extends BulkCommand {
        Retry() {
            super("Retried", "Retrying");
        }

        @Override
        Bulk bulk(QueueName queue) {
            return Bulk.retry(queue);
        }
    }

    @Command(
            name = "delete",
            description = "Deletes chosen messages, as a purge would. The queue stays.",
            footer = SAFE)
    public static final class Delete extends BulkCommand {
        Delete() {
            super("Deleted", "Deleting");
        }

        @Override
        Bulk bulk(QueueName queue) {
            return Bulk.delete(queue);
        }
    }

    private BulkCommand(String verb, String title) {
        this.verb = verb;
        this.title = title;
    }

    abstract Bulk bulk(QueueName queue);

    @Override
    public Integer call() {
        QueueName queue = QueueName.parse(source);
        Bulk bulk = bulk(queue);
        Choice choice = choice();
        return root.manager().withClient(client -> {
            Tally tally;
            try (Progress progress = root.terminal.progress(title)) {
                tally = bulk.run(client, choice, progress.watcher());
            }
            root.reportChange(TallyFormat.summary(verb, tally, queue), tally.fields());
            TallyFormat.noteSkips(tally, root.terminal);
            return tally.foundNone() ? ExitCode.NO_MESSAGE : tally.skipped() > 0 ? ExitCode.SOME_LEFT : ExitCode.DONE;
        });
    }

    private Choice choice() {
        if (all && filter.isGiven()) {
            throw Failures.invalid("Give either --all or an option that chooses messages, not both. Nothing was done");
        }
        // An empty selector takes everything, and is more likely a shell variable that was not set.
        if (!all && filter.selector().isBlank() && (count == null || filter.isGiven())) {
            throw Failures.invalid(
                    "Say which messages, with --id, --lookup-id, --correlation-id, --selector, --count or --all. Nothing was done");
        }
        return count == null ? filter.choice() : filter.choice().atMost(Filter.checkCount(count));
    }
}
