package dev.lanner.operations;

import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Users, groups and rights as scripts see them. */
public final class SecurityJson {
    private SecurityJson() {}

    public static Map<String, Object> user(Account user) {
        return new TreeMap<>(Map.of(
                "name", user.name(),
                "hasPassword", user.hasPassword(),
                "administrator", user.isIn(Account.ADMINISTRATORS),
                "groups", user.groups()));
    }

    public static Map<String, Object> group(Account group, List<Account> accounts) {
        return new TreeMap<>(Map.of("name", group.name(), "members", members(group, accounts)));
    }

    public static Map<String, Object> of(Grant grant) {
        return new TreeMap<>(Map.of(
                "target", grant.target(),
                "account", grant.account(),
                "allowed", words(grant.allowed()),
                "denied", words(grant.denied())));
    }

    public static List<String> members(Account group, List<Account> accounts) {
        return accounts.stream()
                .filter(user -> user.isIn(group.name()))
                .map(Account::name)
                .toList();
    }

    public static List<String> words(Set<Right> rights) {
        return rights.stream().map(Right::toString).toList();
    }
}
