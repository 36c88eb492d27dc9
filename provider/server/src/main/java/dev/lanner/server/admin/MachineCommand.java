package dev.lanner.server.admin;

import dev.lanner.client.Client;
import dev.lanner.client.PeerAdmin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.operations.MachineJson;
import dev.lanner.server.cli.DataOption;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.OptionTypes;
import dev.lanner.server.cli.RootCommand;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "machine", description = "Shows and changes the queue manager's name, id, state and quota.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class MachineCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Option(
            names = "--quota",
            paramLabel = "SIZE",
            converter = OptionTypes.SizeLimit.class,
            description = "Refuse sends while all queues together hold this much, such as 10GB, or none.")
    private @Nullable Long quotaBytes;

    @Option(names = "--name", paramLabel = "NAME", description = "The name that peers know it by.")
    private @Nullable String name;

    @Option(names = "--offline", description = "End every link to a peer. Sends are still taken, and wait.")
    private boolean offline;

    @Option(names = "--online", description = "Allow links to peers again.")
    private boolean online;

    @Option(
            names = "--renew",
            description =
                    "Give a restored or copied folder a new id. A copy that runs beside its original needs --name too.")
    private boolean renew;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        if (offline && online) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT, "Give either --offline or --online, not both. Nothing was changed.");
        }
        return root.manager().withClient(data, client -> {
            if (quotaBytes == null && name == null && !offline && !online && !renew) {
                return show(client.admin().machine());
            }
            change(client);
            return Failures.advising(() -> show(client.admin().machine()), "The change was made all the same.");
        });
    }

    private void change(Client client) {
        PeerAdmin peers = client.peers();
        if (offline) {
            peers.setOnline(false);
        }
        // Between its new name and its new id, a copy must not meet a peer, which would take it for the original.
        boolean hides = renew && name != null && client.admin().machine().online();
        if (hides) {
            peers.setOnline(false);
        }
        if (name != null) {
            rename(peers, name, hides);
        }
        if (renew) {
            UUID unused = peers.renew();
            root.terminal.note(
                    "It has a new id. The messages that it was holding for peers may have been delivered before, so they arrive flagged as redelivered.");
        }
        if (online || hides) {
            peers.setOnline(true);
        }
        if (quotaBytes != null) {
            client.admin().setMachineQuota(quotaBytes);
        }
    }

    private static void rename(PeerAdmin peers, String name, boolean hidden) {
        try {
            peers.setName(name);
        } catch (LannerException failure) {
            throw hidden
                    ? Failures.advised(failure, "It was taken offline first, so try again with --online.")
                    : failure;
        }
    }

    private int show(MachineStatus machine) {
        if (!machine.hasFigures()) {
            root.terminal.note("Its size and quota are shown only to users with a right on 'system$'.");
        }
        return root.report(MachineFormat.details(machine), MachineJson.of(machine));
    }
}
