package dev.lanner.server.access;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.operations.RightWords;
import dev.lanner.operations.SecurityJson;
import dev.lanner.server.cli.ExitCode;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.RootCommand;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** What {@code grant}, {@code deny} and {@code revoke} share. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public abstract class GrantCommand implements Callable<Integer> {
    static final String TARGET =
            "A queue, topic:NAME, a pattern in quotes such as 'orders.*', or system$ for the machine.";

    private final How how;
    private final String verb;

    @ParentCommand
    private RootCommand root;

    @Parameters(index = "0", paramLabel = "WHO", description = "A user, a group, or everyone.")
    private String who;

    @Parameters(
            index = "1",
            paramLabel = "RIGHTS",
            description =
                    "all, or with commas between them: send, peek, receive, journal, properties, permissions, delete, create, recover.")
    private String words;

    @Parameters(index = "2", paramLabel = "TARGET", description = TARGET)
    private String target;

    @Command(name = "grant", description = "Allows rights, and lifts a denial of them.")
    public static final class Allow extends GrantCommand {
        Allow() {
            super(How.ALLOW, "Granted");
        }
    }

    @Command(name = "deny", description = "Denies rights, whatever a group or a pattern allows.")
    public static final class Deny extends GrantCommand {
        Deny() {
            super(How.DENY, "Denied");
        }
    }

    @Command(name = "revoke", description = "Undoes a grant or a denial.")
    public static final class Revoke extends GrantCommand {
        Revoke() {
            super(How.REVOKE, "Revoked");
        }
    }

    private GrantCommand(How how, String verb) {
        this.how = how;
        this.verb = verb;
    }

    @Override
    public Integer call() {
        Set<Right> rights = rights();
        String account = QueueName.foldCase(who);
        return root.manager().withClient(client -> {
            var overrides = new Overrides(client, account, rights, target);
            List<Grant> before = how == How.REVOKE ? overrides.entries() : null;
            client.security().changeRights(how, account, rights, target);
            String what = "%s on '%s' for '%s'".formatted(RightWords.text(rights), target, account);
            root.reportChange(
                    before != null && before.equals(overrides.entries())
                            ? "Nothing was changed: there is no grant or denial of %s.".formatted(what)
                            : "%s %s.".formatted(verb, what),
                    Map.of("account", account, "rights", SecurityJson.words(rights), "target", target));
            overrides.after(how).forEach(root.terminal::note);
            return ExitCode.DONE;
        });
    }

    private Set<Right> rights() {
        return Failures.advising(() -> RightWords.parse(List.of(words.split(",", -1)), target), "Nothing was changed.");
    }
}
