package dev.lanner.server.admin;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.operations.PeerJson;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.messages.PeekCommand;
import dev.lanner.server.messages.Selection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "outgoing",
        description = "Shows and controls the queues in which messages wait for other queue managers.",
        footer = "%nA TARGET is a destination such as orders@hq, or a peer's name for all the queues that it has now.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class OutgoingCommand {
    @ParentCommand
    private RootCommand root;

    @Command(description = "Lists the outgoing queues: state, depth, oldest age, next retry and last error.")
    int list(@Parameters(arity = "0..1", paramLabel = "TARGET") @Nullable String target) {
        return root.manager().withClient(client -> {
            List<OutgoingStatus> queues = target == null ? client.peers().outgoing() : find(client, target);
            return root.report(
                    queues.isEmpty() ? "There are no outgoing queues." : PeerFormat.outgoingTable(queues),
                    queues.stream().map(PeerJson::of).toList());
        });
    }

    @Command(description = "Prints the body of the next message that waits for a destination such as orders@hq.")
    int peek(@Mixin Selection selection) {
        QueueName queue = queueFor(selection.queue());
        if (queue == null) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT, "Name one destination, such as orders@hq. See 'lanner outgoing list'.");
        }
        return PeekCommand.peek(root, queue, selection, false);
    }

    @Command(description = "Stops transmitting. Sends are still taken, and their timers run.")
    int pause(@Parameters(paramLabel = "TARGET") String target) {
        return change(target, "Paused", Admin::pause);
    }

    @Command(description = "Resumes transmitting.")
    int resume(@Parameters(paramLabel = "TARGET") String target) {
        return change(target, "Resumed", Admin::resume);
    }

    @Command(description = "Removes the messages that wait. One that has been transmitted may arrive all the same.")
    int purge(@Parameters(paramLabel = "TARGET") String target) {
        return root.manager().withClient(client -> {
            List<String> names = namesToChange(client, target);
            long removed = 0;
            for (String name : names) {
                removed += client.admin().purge(QueueName.parse(name));
            }
            return root.reportChange(
                    "Purged %s. Messages removed: %d.".formatted(listed(names), removed),
                    Map.of("names", names, "removed", removed));
        });
    }

    private int change(String target, String verb, BiConsumer<Admin, QueueName> change) {
        return root.manager().withClient(client -> {
            List<String> names = namesToChange(client, target);
            names.forEach(name -> change.accept(client.admin(), QueueName.parse(name)));
            return root.reportChange("%s %s.".formatted(verb, listed(names)), Map.of("names", names));
        });
    }

    private static List<String> namesToChange(Client client, String target) {
        List<String> names =
                find(client, target).stream().map(each -> each.queue().name()).toList();
        if (names.isEmpty()) {
            throw new LannerException(
                    ErrorCode.QUEUE_NOT_FOUND,
                    "There is no outgoing queue for %s, so nothing was changed. The first send makes one. See 'lanner outgoing list'."
                            .formatted(Quoted.of(target)));
        }
        return names;
    }

    private static List<OutgoingStatus> find(Client client, String target) {
        QueueName queue = queueFor(QueueName.parse(target));
        String host = QueueName.foldCase(target);
        return client.peers().outgoing().stream()
                .filter(each -> {
                    QueueName name = QueueName.parse(each.queue().name());
                    return queue != null
                            ? name.equals(queue)
                            : ((QueueName.Outgoing) name.address()).host().equals(host);
                })
                .toList();
    }

    /** Null if the name has no host, and so is a peer's. */
    private static @Nullable QueueName queueFor(QueueName name) {
        if (name.address() instanceof QueueName.Path path && !path.host().isEmpty()) {
            return QueueName.outgoing(
                    path.host(), name.at(new QueueName.Path("", path.isPublic(), path.name(), path.owner())));
        }
        return name.isOutgoing() ? name : null;
    }

    private static String listed(List<String> names) {
        return names.stream().collect(Collectors.joining("', '", "'", "'"));
    }
}
