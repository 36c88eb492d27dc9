package dev.lanner.server.access;

import dev.lanner.client.Client;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.operations.RightWords;
import dev.lanner.server.cli.Failures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds what keeps a change of rights from having the effect that it seems to have, as far as the user may see that. */
record Overrides(Client client, String account, Set<Right> rights, String target) {
    /** Those that bear on the target, or null if the user may not see them. */
    @Nullable
    List<Grant> entries() {
        return Failures.ifPermitted(() -> client.security().grants(target));
    }

    List<String> after(How how) {
        List<Grant> lines = entries();
        if (lines == null) {
            return List.of();
        }
        if (how == How.ALLOW) {
            List<Grant> denials = lines.stream()
                    .filter(line -> touches(line.denied(), Right.PEEK, Right.RECEIVE, Right.JOURNAL))
                    .toList();
            return denials.isEmpty() ? List.of() : notes(denials, standsFor(), "is still denied", Grant::denied);
        }
        Predicate<String> standsFor = standsFor();
        if (standsFor.test(Account.ADMINISTRATORS)) {
            return List.of("That changes nothing for now: administrators may do everything.");
        } else if (how == How.DENY) {
            return List.of();
        }
        List<Grant> allowances = lines.stream()
                .filter(line -> touches(line.allowed(), Right.RECEIVE, Right.PEEK))
                .toList();
        List<String> notes = new ArrayList<>(notes(allowances, standsFor, "is still allowed", Grant::allowed));
        if (account.equals(RightsCommand.ownerOf(client, target))) {
            notes.add("'%s' owns '%s', and so has every right that is not denied.".formatted(account, target));
        }
        return notes;
    }

    /** Whether the given rights include one of those changed. One right on the list carries others with it. */
    private boolean touches(Set<Right> listed, Right carrier, Right... carried) {
        return !Collections.disjoint(listed, rights)
                || (listed.contains(carrier) && !Collections.disjoint(List.of(carried), rights));
    }

    private List<String> notes(
            List<Grant> lines, Predicate<String> standsFor, String verb, Function<Grant, Set<Right>> side) {
        return lines.stream()
                .filter(line -> standsFor.test(line.account()))
                .map(line -> "'%s' %s %s, by the entry for '%s' on '%s'."
                        .formatted(account, verb, RightWords.text(side.apply(line)), line.account(), line.target()))
                .toList();
    }

    /** The names under which the account has rights. Only an administrator sees its groups. */
    private Predicate<String> standsFor() {
        List<Account> accounts = client.admin().machine().askerIsAdministrator()
                ? client.security().accounts()
                : List.of();
        Set<String> names = new HashSet<>(List.of(account, Account.EVERYONE));
        accounts.stream().filter(each -> each.name().equals(account)).forEach(each -> names.addAll(each.groups()));
        return names::contains;
    }
}
