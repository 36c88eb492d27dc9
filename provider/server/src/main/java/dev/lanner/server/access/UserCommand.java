package dev.lanner.server.access;

import dev.lanner.client.Client;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.operations.SecurityJson;
import dev.lanner.server.cli.DataOption;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "user", description = "Adds, lists and removes users, and sets their passwords.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class UserCommand {
    @ParentCommand
    private RootCommand root;

    @Mixin
    private DataOption data;

    @Command(description = "Adds a user, who has no rights yet. The first is an administrator, and turns logins on.")
    int add(
            @Parameters(paramLabel = "NAME") String given,
            @Mixin PasswordOptions password,
            @Option(names = "--admin", description = "The user may do everything.") boolean administrator) {
        String name = QueueName.foldCase(given);
        return withSecurity(security -> {
            security.addUser(given, password.read(root.terminal), administrator);
            boolean first = users(security).size() == 1;
            if (first) {
                root.terminal.note(
                        "Logins are now on, on loopback too. For further commands, set LANNER_USER and LANNER_PASSWORD.");
            }
            return root.reportChange(
                    "Added %s '%s'.".formatted(first || administrator ? "administrator" : "user", name),
                    Map.of("name", name, "administrator", first || administrator));
        });
    }

    @Command(description = "Lists the users, with their groups.")
    int list() {
        return withSecurity(security -> {
            List<Account> users = users(security);
            String table = Table.of(
                    List.of("USER", "LOGIN", "GROUPS"),
                    users.stream()
                            .map(user -> List.of(
                                    user.name(),
                                    user.hasPassword() ? "password" : "certificate",
                                    String.join(", ", user.groups()))));
            return root.report(
                    users.isEmpty() ? "There are no users, so logins are off and only loopback is served." : table,
                    users.stream().map(SecurityJson::user).toList());
        });
    }

    @Command(description = "Removes a user with all their rights, and ends their connections.")
    int remove(@Parameters(paramLabel = "NAME") String name) {
        return withSecurity(security -> {
            security.removeUser(name);
            return reportChange("Removed user '%s'.", name);
        });
    }

    @Command(
            description = {
                "Sets a password, and ends the connections that used the old one.",
                "Users may set their own, and administrators anyone's. If no administrator can log in, stop the server and give --data."
            })
    int password(@Parameters(paramLabel = "NAME") String name, @Mixin PasswordOptions password) {
        return withSecurity(security -> {
            PasswordHash hash = password.read(root.terminal);
            security.setPassword(name, hash);
            return reportChange(hash.isNone() ? "Removed the password of '%s'." : "Set the password of '%s'.", name);
        });
    }

    private int withSecurity(Function<SecurityAdmin, Integer> command) {
        return root.manager().withClient(data, command.compose(Client::security));
    }

    private int reportChange(String text, String given) {
        String name = QueueName.foldCase(given);
        return root.reportChange(text.formatted(name), Map.of("name", name));
    }

    private static List<Account> users(SecurityAdmin security) {
        return security.accounts().stream()
                .filter(account -> !account.isGroup())
                .toList();
    }
}
