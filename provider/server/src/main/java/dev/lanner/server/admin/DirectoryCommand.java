package dev.lanner.server.admin;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.operations.Notation;
import dev.lanner.operations.PeerJson;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Table;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "directory",
        description = "Searches the public queues, here and in the directory as it was last heard from.",
        footer =
                "%nA TIME is like 2027-01-31 (UTC) or 2027-01-31T08:00:00Z. As in MSMQ, 'before' includes the time itself.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class DirectoryCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Option(names = "--label", paramLabel = "TEXT", description = "The whole label, in any letter case.")
    private @Nullable String label;

    @Option(names = "--category", paramLabel = "GUID")
    private @Nullable UUID category;

    @Option(names = "--machine", paramLabel = "NAME", description = "The queue manager's name.")
    private @Nullable String machine;

    @Option(names = "--created-after", paramLabel = "TIME")
    private @Nullable Instant createdAfter;

    @Option(names = "--created-before", paramLabel = "TIME")
    private @Nullable Instant createdBefore;

    @Option(names = "--modified-after", paramLabel = "TIME")
    private @Nullable Instant modifiedAfter;

    @Option(names = "--modified-before", paramLabel = "TIME")
    private @Nullable Instant modifiedBefore;

    @Override
    public Integer call() {
        return root.manager().withClient(client -> {
            List<PublicQueue> found =
                    client.peers().publicQueues().stream().filter(this::matches).toList();
            String table = Table.of(
                    List.of("QUEUE", "KIND", "CATEGORY", "MODIFIED", "LABEL"),
                    found.stream()
                            .map(queue -> List.of(
                                    queue.path(),
                                    Notation.word(queue.kind()),
                                    queue.category(),
                                    Instant.ofEpochMilli(queue.modifiedMillis()),
                                    queue.label().isEmpty() ? "" : Quoted.of(queue.label()))));
            return root.report(
                    found.isEmpty() ? "No public queue was found." : table,
                    found.stream().map(PeerJson::of).toList());
        });
    }

    private boolean matches(PublicQueue queue) {
        return queue.has(label, category)
                && (machine == null || QueueName.foldCase(machine).equals(queue.host()))
                && queue.wasCreatedBetween(createdAfter, createdBefore)
                && queue.wasModifiedBetween(modifiedAfter, modifiedBefore);
    }
}
