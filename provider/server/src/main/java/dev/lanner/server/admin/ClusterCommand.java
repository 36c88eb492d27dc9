package dev.lanner.server.admin;

import dev.lanner.client.Client;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.operations.MachineJson;
import dev.lanner.operations.Notation;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Table;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "cluster", description = "Shows and changes the members of a cluster.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ClusterCommand {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    @ParentCommand
    private RootCommand root;

    @Command(description = "Lists the members, with the leader and how far each lags.")
    int status() {
        return root.manager().withClient(client -> {
            ClusterStatus cluster = clusterOf(client);
            return root.report(
                    table(cluster),
                    cluster.members().stream().map(MachineJson::of).toList());
        });
    }

    @Command(
            description =
                    "Adds a member, and waits until it has copied the store. Start it with an empty folder and the longer list.")
    int add(@Parameters(paramLabel = "NAME=HOST:PORT") String member) {
        return change(ClusterChange.Kind.ADD, member, state -> state != null && state.takesPart(), "'%s' is a member.");
    }

    @Command(description = "Removes a member. If it still runs, it ends by itself.")
    int remove(@Parameters(paramLabel = "NAME") String member) {
        return change(ClusterChange.Kind.REMOVE, member, Objects::isNull, "'%s' is no longer a member.");
    }

    @Command(description = "Makes a member the leader. Open transactions roll back, and clients carry on.")
    int transfer(@Parameters(paramLabel = "NAME") String member) {
        return change(
                ClusterChange.Kind.TRANSFER,
                member,
                state -> state == ClusterStatus.State.LEADER,
                "'%s' leads the cluster.");
    }

    /** Empty for a single server. */
    static String table(ClusterStatus cluster) {
        return cluster.members().isEmpty()
                ? ""
                : Table.of(
                        List.of("MEMBER", "ADDRESS", "STATE", "LAG", "WHY"),
                        cluster.members().stream()
                                .map(each -> List.of(
                                        each.name(),
                                        each.address(),
                                        Notation.word(each.state()),
                                        each.lag(),
                                        each.fault())));
    }

    /** Asks again until the change shows, because a new leader knows nothing of a change that has not begun. */
    private int change(
            ClusterChange.Kind kind, String member, Predicate<ClusterStatus.@Nullable State> isDone, String result) {
        String name = member.split("=", -1)[0].strip().toLowerCase(Locale.ROOT);
        LannerUrl url = root.manager().url();
        if (kind == ClusterChange.Kind.TRANSFER
                && url.kind() == LannerUrl.Kind.TCP
                && url.servers().size() == 1) {
            throw Failures.invalid("Name every member in --url, so that the command can follow the new leader");
        }
        return root.manager().withClient(client -> {
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            var change = new ClusterChange(kind, member);
            client.admin().changeCluster(change);
            do {
                LockSupport.parkNanos(POLL_NANOS);
                if (isDone.test(stateOf(name, client))) {
                    return root.reportChange(result.formatted(name), Map.of("member", name));
                }
                try {
                    client.admin().changeCluster(change);
                } catch (LannerException refusal) {
                    if (!isDone.test(stateOf(name, client))) { // A member that has just gone cannot be removed.
                        throw refusal;
                    }
                }
            } while (System.nanoTime() - deadline < 0);
            throw new LannerException(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The change has not ended within %d s, and may yet. 'lanner cluster status' shows how far it is."
                            .formatted(PATIENCE.toSeconds()));
        });
    }

    private static ClusterStatus.@Nullable State stateOf(String name, Client client) {
        return clusterOf(client).members().stream()
                .filter(each -> each.name().equals(name))
                .map(ClusterStatus.Member::state)
                .findFirst()
                .orElse(null);
    }

    private static ClusterStatus clusterOf(Client client) {
        MachineStatus machine = client.admin().machine();
        if (!machine.hasFigures()) {
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED, "Seeing a cluster's members takes a right on the machine.");
        } else if (machine.cluster().members().isEmpty()) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "This is a single server. To make it a cluster, start it with --node and --cluster.");
        }
        return machine.cluster();
    }
}
