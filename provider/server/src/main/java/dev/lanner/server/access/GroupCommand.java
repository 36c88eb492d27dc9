package dev.lanner.server.access;

import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.operations.SecurityJson;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "group", description = "Adds, lists and removes groups of users, and changes who is in them.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class GroupCommand {
    @ParentCommand
    private RootCommand root;

    @Command(description = "Adds a group with no members.")
    int add(@Parameters(paramLabel = "GROUP") String group) {
        return change(group, "Added group '%s'.", SecurityAdmin::addGroup);
    }

    @Command(description = "Removes a group and its rights. Its members stay users.")
    int remove(@Parameters(paramLabel = "GROUP") String group) {
        return change(group, "Removed group '%s'.", SecurityAdmin::removeGroup);
    }

    @Command(name = "add-member", description = "Puts a user in a group. Those in 'administrators' may do everything.")
    int addMember(@Parameters(paramLabel = "GROUP") String group, @Parameters(paramLabel = "USER") String user) {
        return setMember(group, user, true);
    }

    @Command(name = "remove-member", description = "Takes a user out of a group.")
    int removeMember(@Parameters(paramLabel = "GROUP") String group, @Parameters(paramLabel = "USER") String user) {
        return setMember(group, user, false);
    }

    @Command(description = "Lists the groups, with their members.")
    int list() {
        return root.manager().withClient(client -> {
            List<Account> accounts = client.security().accounts();
            List<Account> groups = accounts.stream()
                    .filter(Account::isGroup)
                    .sorted(Comparator.comparing(Account::name))
                    .toList();
            return root.report(
                    Table.of(
                            List.of("GROUP", "MEMBERS"),
                            groups.stream()
                                    .map(group -> List.of(
                                            group.name(), String.join(", ", SecurityJson.members(group, accounts))))),
                    groups.stream()
                            .map(group -> SecurityJson.group(group, accounts))
                            .toList());
        });
    }

    private int change(String given, String text, BiConsumer<SecurityAdmin, String> change) {
        String group = QueueName.foldCase(given);
        return root.manager().withClient(client -> {
            change.accept(client.security(), given);
            return root.reportChange(text.formatted(group), Map.of("name", group));
        });
    }

    private int setMember(String givenGroup, String givenUser, boolean member) {
        String group = QueueName.foldCase(givenGroup);
        String user = QueueName.foldCase(givenUser);
        return root.manager().withClient(client -> {
            client.security().setMember(group, user, member);
            return root.reportChange(
                    "User '%s' is %s group '%s'.".formatted(user, member ? "in" : "not in", group),
                    Map.of("group", group, "user", user, "member", member));
        });
    }
}
