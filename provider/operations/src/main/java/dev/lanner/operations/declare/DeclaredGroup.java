package dev.lanner.operations.declare;

import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.wire.Account;
import dev.lanner.operations.Section;
import java.util.List;
import java.util.Map;

/** A {@code [[group]]}. */
record DeclaredGroup(Section table, String name, List<String> members) implements Declaration {
    private static final String NAME = "name";
    private static final String MEMBERS = "members";

    static DeclaredGroup read(Section table) {
        String given = table.only(NAME, MEMBERS).requiredText(NAME);
        String name = table.checking(NAME, () -> Account.checkedName(given));
        if (name.equals(Account.EVERYONE)) {
            throw table.error(NAME, "Every user is in 'everyone', always, so it cannot be declared.");
        }
        return new DeclaredGroup(table, name, accountNames(table, MEMBERS));
    }

    static List<String> accountNames(Section table, String key) {
        return table.texts(key).stream()
                .map(given -> table.checking(key, () -> Account.checkedName(given)))
                .distinct()
                .toList();
    }

    @Override
    public String subject() {
        return "group '%s'".formatted(name);
    }

    @Override
    public void addTo(Plan plan) {
        Map<String, Account> accounts = plan.accounts();
        if (accounts == null) {
            throw table.error("Only an administrator can apply a file that declares a group.");
        }
        SecurityAdmin security = plan.client.security();
        Account present = accounts.get(name);
        if (present == null) {
            plan.newGroups.add(name);
            plan.add(
                    table,
                    new Change(true, subject(), List.of()),
                    () -> Plan.createUnlessThere(() -> security.addGroup(name)));
        } else if (!present.isGroup()) {
            throw table.error(NAME, "'%s' is a user. Users and groups share one set of names.".formatted(name));
        }
        for (String member : members) {
            Account user = accounts.get(member);
            if (plan.expects(table, MEMBERS, member)) {
                if (user == null || user.isGroup()) {
                    throw table.error(MEMBERS, "'%s' is a group, and only users can be members.".formatted(member));
                } else if (!user.isIn(name)) {
                    setMember(plan, member, true);
                }
            }
        }
        // A file never takes an administrator out, or it could lock out whoever applies it.
        if (table.has(MEMBERS) && !name.equals(Account.ADMINISTRATORS)) {
            accounts.values().stream()
                    .filter(user -> user.isIn(name) && !members.contains(user.name()))
                    .forEach(user -> setMember(plan, user.name(), false));
        }
    }

    private void setMember(Plan plan, String user, boolean joins) {
        plan.add(
                table,
                new Change(false, subject(), List.of("user '%s' %s".formatted(user, joins ? "joins" : "leaves"))),
                () -> plan.client.security().setMember(name, user, joins));
    }
}
