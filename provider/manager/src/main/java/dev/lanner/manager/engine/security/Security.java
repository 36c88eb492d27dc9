package dev.lanner.manager.engine.security;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.store.Contents;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** The users and rights of a queue manager, and the rules on who may change them. */
public final class Security {
    private static final int LIST_PAGE = 2_000;

    final Accounts accounts;
    final AccessLists lists;
    final AuditTrail trail;

    private final Queues queues;
    private long revision;

    public Security(Contents contents, Queues queues, World world, Audit audit) {
        this.queues = queues;
        accounts = new Accounts(contents, world);
        lists = new AccessLists(contents, world.recorder());
        trail = new AuditTrail(audit, world.time());
        queues.onDelete(queue -> lists.remove(lists.on(new Target(queue.id(), ""))));
    }

    public boolean hasUsers() {
        return accounts.hasUsers();
    }

    /** For a link that this queue manager has opened. The peer acts as the user with its name, who is added if need be. */
    public Permit permitOfPeer(String peer, Entrance entrance) {
        var permit = new Permit(this, entrance, new UUID(0, 0), Login.NONE);
        if (hasUsers()) {
            Principal user = accounts.userOrNull(peer);
            permit.become(user != null ? user : accounts.addUser(peer, PasswordHash.NONE, false), false);
        }
        return permit;
    }

    public String ownerOf(Queue queue) {
        return accounts.nameOf(queue.family().main().owner());
    }

    /** Afterwards, every link must be checked against its permit. */
    public void change(SecurityChange change, Lookup by) {
        if (change instanceof SecurityChange.ChangeRights rights) {
            changeRights(rights, by);
        } else if (change instanceof SecurityChange.ResetRights reset) {
            Target target = target(reset.target(), by);
            lists.remove(lists.on(target));
            by.permit().audit("rights-reset", "on", nameOf(target));
        } else if (change instanceof SecurityChange.SetOwner set) {
            Queue queue = withOwnList(set.queue(), by);
            queue.setOwner(accounts.user(set.user()).id);
            by.permit().audit("owner-set", "queue", queue.name(), "owner", ownerOf(queue));
        } else if (change instanceof SecurityChange.SetPassword set) {
            setPassword(set, by.permit());
        } else {
            by.permit().requireAdministrator("change users and groups");
            changeAccounts(change, by.permit());
        }
        revision++;
    }

    public List<Account> accountsAfter(String name, Permit by) {
        by.requireAdministrator("list users and groups");
        return accounts.after(name);
    }

    public List<Grant> grants(ManagerOperation.ListGrants list, Lookup by) {
        Stream<AccessLists.Line> lines;
        if (list.target().isEmpty()) {
            by.permit().requireAdministrator("list all rights");
            lines = lists.all();
        } else {
            Target target = target(list.target(), by);
            Queue queue = queues.withId(target.queueId());
            lines = queue == null ? lists.on(target) : lists.bearingOn(queue.name(), target);
        }
        return lines.skip(list.skipped())
                .limit(LIST_PAGE)
                .map(line -> new Grant(
                        nameOf(line.target),
                        accounts.nameOf(line.principal),
                        Right.setOf(line.allowed),
                        Right.setOf(line.denied)))
                .toList();
    }

    /** Rises with every change, so that a permit knows when to work its rights out again. */
    long revision() {
        return revision;
    }

    private void changeAccounts(SecurityChange change, Permit by) {
        if (change instanceof SecurityChange.AddUser add) {
            Principal user = accounts.addUser(add.user(), add.password(), add.administrator());
            by.audit("user-added", "name", user.name, "administrator", user.isAdministrator());
            by.keepUpWith(user);
        } else if (change instanceof SecurityChange.RemoveUser remove) {
            Principal user = accounts.user(remove.user());
            if (user.id == by.userId()) {
                throw new LannerException(
                        ErrorCode.NOT_ALLOWED,
                        "Nothing was changed: only another administrator can remove '%s'.".formatted(user.name));
            }
            remove(user);
            by.audit("user-removed", "name", user.name);
        } else if (change instanceof SecurityChange.AddGroup add) {
            accounts.addGroup(add.group());
            by.audit("group-added", "name", add.group());
        } else if (change instanceof SecurityChange.RemoveGroup remove) {
            remove(accounts.group(remove.group()));
            by.audit("group-removed", "name", remove.group());
        } else {
            var set = (SecurityChange.SetMember) change;
            accounts.setMember(accounts.group(set.group()), accounts.user(set.user()), set.member());
            by.audit(set.member() ? "member-added" : "member-removed", "group", set.group(), "name", set.user());
        }
    }

    private void remove(Principal principal) {
        accounts.remove(principal);
        lists.remove(lists.all().filter(line -> line.principal == principal.id));
    }

    /** A user who logs in by certificate alone must not outlast that certificate by taking a password. */
    private void setPassword(SecurityChange.SetPassword set, Permit by) {
        Principal named = accounts.userOrNull(set.user());
        if (named == null || named.id != by.userId() || named.password.isNone()) {
            by.requireAdministrator("set this password");
        }
        Principal user = accounts.user(set.user());
        accounts.setPassword(user, set.password());
        by.keepUpWith(user);
        by.audit("password-set", "name", user.name);
    }

    private void changeRights(SecurityChange.ChangeRights change, Lookup by) {
        Target target = target(change.target(), by);
        Principal principal = accounts.any(change.account());
        int wanted = Right.bitsOf(change.rights());
        int rights = wanted & target.possibleRights();
        if (rights == 0 && wanted != 0) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Nothing was changed: '%s' has no right %s. Its rights are %s."
                            .formatted(nameOf(target), change.rights(), Right.setOf(target.possibleRights())));
        }
        lists.change(target, principal.id, change.how(), rights);
        by.permit()
                .audit(
                        "rights-changed",
                        "how",
                        change.how().name().toLowerCase(Locale.ROOT),
                        "for",
                        principal.name,
                        "rights",
                        Right.setOf(rights),
                        "on",
                        nameOf(target));
    }

    /** Also checks that the link may see and change the target's list. */
    private Target target(String text, Lookup by) {
        if (QueueName.foldCase(text).equals(Grant.MACHINE)) {
            by.permit().requireOnMachine(Right.PERMISSIONS);
            return Target.MACHINE;
        }
        QueueName given = QueueName.parse(text);
        boolean anyHost =
                given.address() instanceof QueueName.Path path && path.host().indexOf('*') >= 0;
        QueueName name = anyHost || given.isOutgoing() ? given : by.resolve(given);
        if (text.indexOf('*') < 0 && !name.isOutgoing()) {
            return Target.of(withOwnList(text, by));
        }
        by.permit().requireAdministrator("see or change the rights on a pattern");
        QueueName pattern = !given.isOutgoing() && name.address() instanceof QueueName.Outgoing outgoing
                ? outgoing.destination()
                : name;
        checkHasOwnList(pattern);
        return new Target(0, pattern.toString());
    }

    private static Queue withOwnList(String name, Lookup by) {
        Queue queue = by.existing(name, Right.PERMISSIONS);
        checkHasOwnList(queue.name());
        return queue;
    }

    /** Applying the change to the whole queue instead would give away more than was meant. */
    private static void checkHasOwnList(QueueName name) {
        if (name.isTemporary() || !name.isOrdinary()) {
            String cause = name.isTemporary()
                    ? "it is its connection's, and anyone may send to it"
                    : "it has those of '%s'".formatted(name.isSystem() ? Grant.MACHINE : name.parent());
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT, "'%s' has no rights of its own: %s.".formatted(name, cause));
        }
    }

    private String nameOf(Target target) {
        Queue queue = queues.withId(target.queueId());
        return queue == null ? target.text() : queue.name().toString();
    }
}
