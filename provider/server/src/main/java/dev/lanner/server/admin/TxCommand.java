package dev.lanner.server.admin;

import dev.lanner.client.Admin;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.operations.BranchJson;
import dev.lanner.operations.Branches;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.RootCommand;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "tx", description = "Inspects and decides XA branches that are in doubt.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class TxCommand {
    private static final String BRANCH = "The key that 'lanner tx list' shows, or the whole id.";
    private static final String KEPT = " It stays listed until its coordinator or 'lanner tx forget' removes it.";

    @ParentCommand
    private RootCommand root;

    @Command(description = "Lists the branches that wait for their coordinators, oldest first.")
    int list() {
        return root.manager().withClient(client -> {
            List<BranchStatus> branches = client.admin().branches();
            return root.report(
                    branches.isEmpty() ? "No branch is in doubt." : BranchFormat.table(branches),
                    branches.stream().map(BranchJson::of).toList());
        });
    }

    @Command(description = "Shows a branch, and then each message that it sends or receives.")
    int show(@Parameters(paramLabel = "BRANCH", description = BRANCH) String name) {
        return root.manager().withClient(client -> {
            BranchStatus branch = Branches.find(client.admin(), name);
            root.report(BranchFormat.details(branch), BranchJson.of(branch));
            if (branch.state() != BranchStatus.State.PREPARED) {
                return ExitCode.DONE;
            } else if (client.admin().machine().askerIsAdministrator()) {
                return showMessages(client.admin(), branch);
            }
            root.terminal.note("Only an administrator sees its messages.");
            return ExitCode.DONE;
        });
    }

    @Command(description = "Commits a branch without its coordinator. Its other resources may decide otherwise.")
    int commit(@Parameters(paramLabel = "BRANCH", description = BRANCH) String name) {
        return decide(name, "Committed branch %s." + KEPT, Admin::forceCommit);
    }

    @Command(description = "Rolls a branch back without its coordinator. Its other resources may decide otherwise.")
    int rollback(@Parameters(paramLabel = "BRANCH", description = BRANCH) String name) {
        return decide(name, "Rolled back branch %s." + KEPT, Admin::forceRollback);
    }

    @Command(description = "Removes the record of a branch that was decided by 'commit' or 'rollback'.")
    int forget(@Parameters(paramLabel = "BRANCH", description = BRANCH) String name) {
        return decide(name, "Forgot branch %s.", Admin::forget);
    }

    private int showMessages(Admin admin, BranchStatus branch) {
        admin.messagesOf(branch.id(), message -> root.report(BranchFormat.line(message), BranchJson.of(message)));
        return ExitCode.DONE;
    }

    private int decide(String name, String result, BiConsumer<Admin, BranchId> decision) {
        return root.manager().withClient(client -> {
            BranchId id = Branches.find(client.admin(), name).id();
            decision.accept(client.admin(), id);
            String key = BranchJson.key(id);
            return root.reportChange(result.formatted(key), Map.of("key", key, "id", id.toString()));
        });
    }
}
