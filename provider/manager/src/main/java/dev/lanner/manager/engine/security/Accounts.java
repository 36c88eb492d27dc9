package dev.lanner.manager.engine.security;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Contents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every user and group. While there are users, one of them is an administrator. */
final class Accounts {
    private static final int ACCOUNTS_MAX = 20_000;
    private static final int GROUPS_OF_USER_MAX = 100;
    private static final int LIST_PAGE = 100;

    private final World world;
    private final NavigableMap<String, Principal> byName = new TreeMap<>();
    private final Map<Long, Principal> byId = new HashMap<>();
    private int users;

    Accounts(Contents contents, World world) {
        this.world = world;
        keep(new Principal(Principal.EVERYONE, Account.EVERYONE, true, world.recorder()));
        keep(new Principal(Principal.ADMINISTRATORS, Account.ADMINISTRATORS, true, world.recorder()));
        Item.Kind.ACCOUNT.in(contents).forEach(saved -> keep(Principal.restore(saved, world.recorder())));
        dropLostGroups();
    }

    boolean hasUsers() {
        return users > 0;
    }

    @Nullable
    Principal withId(long id) {
        return byId.get(id);
    }

    @Nullable
    Principal userOrNull(String name) {
        Principal found = byName.get(QueueName.foldCase(name));
        return found == null || found.isGroup ? null : found;
    }

    Principal user(String name) {
        return find(name, "user", found -> !found.isGroup);
    }

    Principal group(String name) {
        return find(name, "group", found -> found.isGroup);
    }

    Principal any(String name) {
        return find(name, "user or group", found -> true);
    }

    Principal addUser(String name, PasswordHash password, boolean administrator) {
        boolean first = !hasUsers();
        if (first && password.isNone()) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The first user needs a password, so that somebody can log in. No user was added.");
        }
        Principal user = add(name, false);
        user.password = password;
        if (administrator || first) {
            user.groups.add(Principal.ADMINISTRATORS);
        }
        return user;
    }

    void addGroup(String name) {
        add(name, true);
    }

    void setPassword(Principal user, PasswordHash password) {
        user.password = password;
        user.verified = null;
        user.item.save();
    }

    void setMember(Principal group, Principal user, boolean member) {
        if (group.id == Principal.EVERYONE) {
            throw refusal("every user is in '%s', always".formatted(group.name));
        } else if (member && user.groups.size() >= GROUPS_OF_USER_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A user may be in %d groups. Nothing was changed.".formatted(GROUPS_OF_USER_MAX));
        } else if (member) {
            user.groups.add(group.id);
        } else {
            if (group.id == Principal.ADMINISTRATORS) {
                checkNotLastAdministrator(user);
            }
            user.groups.remove(group.id);
        }
        user.item.save();
    }

    void remove(Principal principal) {
        if (principal.id <= Principal.ADMINISTRATORS) {
            throw refusal("the group '%s' is built in".formatted(principal.name));
        }
        checkNotLastAdministrator(principal);
        principal.item.delete();
        byName.remove(principal.name);
        byId.remove(principal.id);
        if (principal.isGroup) {
            dropLostGroups();
        } else {
            users--;
        }
    }

    List<Account> after(String name) {
        return byName.tailMap(name, false).values().stream()
                .limit(LIST_PAGE)
                .map(each -> new Account(
                        each.name,
                        each.isGroup,
                        !each.password.isNone(),
                        each.groups.stream().map(this::nameOf).sorted().toList()))
                .toList();
    }

    /** Empty if there is no such principal. */
    String nameOf(long id) {
        Principal principal = byId.get(id);
        return principal == null ? "" : principal.name;
    }

    private Principal add(String given, boolean isGroup) {
        String name = Account.checkedName(given);
        if (byName.containsKey(name)) {
            throw new LannerException(
                    ErrorCode.ACCOUNT_EXISTS,
                    "A user or a group '%s' exists already, and was left as it is.".formatted(name));
        }
        if (byId.size() >= ACCOUNTS_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "'%s' was not added: the limit is %d users and groups.".formatted(name, ACCOUNTS_MAX));
        }
        var principal = new Principal(
                Principal.ADMINISTRATORS + world.counters().nextNames(1), name, isGroup, world.recorder());
        principal.item.save();
        keep(principal);
        return principal;
    }

    private void keep(Principal principal) {
        byName.put(principal.name, principal);
        byId.put(principal.id, principal);
        users += principal.isGroup ? 0 : 1;
    }

    /** In memory alone: the id of a removed group means nothing on disk. */
    private void dropLostGroups() {
        byId.values().forEach(each -> each.groups.retainAll(byId.keySet()));
    }

    private Principal find(String name, String what, Predicate<Principal> fits) {
        Principal found = byName.get(QueueName.foldCase(name));
        if (found == null || !fits.test(found)) {
            throw new LannerException(
                    ErrorCode.ACCOUNT_NOT_FOUND,
                    "There is no %s %s, so nothing was changed.".formatted(what, Quoted.of(name)));
        }
        return found;
    }

    private void checkNotLastAdministrator(Principal user) {
        if (user.isAdministrator()
                && byId.values().stream().filter(Principal::isAdministrator).count() == 1) {
            throw refusal("'%s' is the last administrator. Add another first".formatted(user.name));
        }
    }

    private static LannerException refusal(String cause) {
        return new LannerException(ErrorCode.NOT_ALLOWED, "Nothing was changed: " + cause + ".");
    }
}
