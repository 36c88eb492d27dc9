package dev.lanner.server.access;

import dev.lanner.client.Client;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Grant;
import dev.lanner.operations.RightWords;
import dev.lanner.operations.SecurityJson;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Table;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "rights",
        description = "Lists who is allowed and denied what. For a queue, that includes the patterns that cover it.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class RightsCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Parameters(arity = "0..1", paramLabel = "TARGET", description = GrantCommand.TARGET + " Default: all of them.")
    private String target = "";

    @Override
    public Integer call() {
        return root.manager().withClient(client -> {
            List<Grant> grants = client.security().grants(target);
            String owner = ownerOf(client, target);
            String text = grants.isEmpty()
                    ? "Nothing is granted or denied."
                    : Table.of(
                            List.of("TARGET", "WHO", "ALLOWED", "DENIED"),
                            grants.stream()
                                    .map(grant -> List.of(
                                            grant.target(),
                                            grant.account(),
                                            RightWords.text(grant.allowed()),
                                            RightWords.text(grant.denied()))));
            return root.report(
                    owner.isEmpty()
                            ? text
                            : text + "\nThe owner, '%s', has every right that is not denied.".formatted(owner),
                    grants.stream().map(SecurityJson::of).toList());
        });
    }

    /** Empty unless the target is a queue with an owner. */
    static String ownerOf(Client client, String target) {
        boolean isQueue = !target.isEmpty() && target.indexOf('*') < 0 && !target.equalsIgnoreCase(Grant.MACHINE);
        return isQueue ? client.admin().describe(QueueName.parse(target)).owner() : "";
    }
}
