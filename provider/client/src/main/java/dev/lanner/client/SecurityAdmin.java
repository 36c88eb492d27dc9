package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import java.util.List;
import java.util.Set;

/** Manages users, groups and rights. A change is on disk, and in force on every open connection, when its call returns. */
public final class SecurityAdmin {
    private final Caller caller;

    SecurityAdmin(Caller caller) {
        this.caller = caller;
    }

    /**
     * The first user is an administrator in any case, and turns logins on. The link that adds it becomes that user's.
     *
     * @param password {@link PasswordHash#NONE} for a user who logs in only by certificate
     */
    public void addUser(String user, PasswordHash password, boolean administrator) {
        change(new SecurityChange.AddUser(user, password, administrator));
    }

    public void setPassword(String user, PasswordHash password) {
        change(new SecurityChange.SetPassword(user, password));
    }

    public void removeUser(String user) {
        change(new SecurityChange.RemoveUser(user));
    }

    public void addGroup(String group) {
        change(new SecurityChange.AddGroup(group));
    }

    public void removeGroup(String group) {
        change(new SecurityChange.RemoveGroup(group));
    }

    public void setMember(String group, String user, boolean member) {
        change(new SecurityChange.SetMember(group, user, member));
    }

    /** The target is a queue, a pattern with {@code *}, or {@link Grant#MACHINE}. */
    public void changeRights(SecurityChange.How how, String account, Set<Right> rights, String target) {
        change(new SecurityChange.ChangeRights(how, account, rights, target));
    }

    public void resetRights(String target) {
        change(new SecurityChange.ResetRights(target));
    }

    public void setOwner(QueueName queue, String user) {
        change(new SecurityChange.SetOwner(queue.toString(), user));
    }

    /** Every user and group, in order of name. */
    public List<Account> accounts() {
        return caller.askForAll(
                all -> new ManagerOperation.ListAccounts(Caller.lastOf(all, Account::name)),
                Response.Accounts.class,
                Response.Accounts::accounts);
    }

    /** The grants on a target, with those of the patterns that cover it. An empty target gives all. */
    public List<Grant> grants(String target) {
        return caller.askForAll(
                all -> new ManagerOperation.ListGrants(target, all.size()),
                Response.Grants.class,
                Response.Grants::grants);
    }

    private void change(SecurityChange change) {
        caller.call(Call.Kind.CHANGE, new ManagerOperation.Secure(change));
        caller.exchange.run(caller.connection.knownQueues()::clear);
    }
}
