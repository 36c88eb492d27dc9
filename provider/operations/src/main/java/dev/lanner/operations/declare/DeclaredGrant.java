package dev.lanner.operations.declare;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.operations.RightWords;
import dev.lanner.operations.Section;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One account's entry on one target, from a {@code [[grant]]}. A side that is null was not given, and stays. */
record DeclaredGrant(
        Section table,
        String account,
        String target,
        @Nullable Set<Right> allowed,
        @Nullable Set<Right> denied) implements Declaration {
    private static final String WHO = "who";
    private static final String ON = "on";
    private static final String ALLOW = "allow";
    private static final String DENY = "deny";

    /** One for each pair of the table's accounts and targets. */
    static List<DeclaredGrant> read(Section table) {
        table.only(WHO, ON, ALLOW, DENY);
        if (table.texts(WHO).isEmpty() || table.texts(ON).isEmpty() || (!table.has(ALLOW) && !table.has(DENY))) {
            throw table.error("A grant needs 'who', 'on', and 'allow' or 'deny'.");
        }
        List<DeclaredGrant> grants = new ArrayList<>();
        for (String given : table.texts(ON)) {
            String target = target(table, given);
            Set<Right> allowed = rights(table, ALLOW, target);
            Set<Right> denied = rights(table, DENY, target);
            if (allowed != null && denied != null && !Collections.disjoint(allowed, denied)) {
                throw table.error(DENY, "It has a right that 'allow' has too. List each right on one side.");
            }
            DeclaredGroup.accountNames(table, WHO)
                    .forEach(account -> grants.add(new DeclaredGrant(table, account, target, allowed, denied)));
        }
        return grants;
    }

    private static String target(Section table, String given) {
        if (QueueName.foldCase(given).equals(Grant.MACHINE)) {
            return Grant.MACHINE;
        }
        QueueName name = table.checking(ON, () -> QueueName.parse(given));
        if (!name.isOrdinary() || name.isTemporary()) {
            throw table.error(
                    ON,
                    "'%s' has no rights of its own. Name a queue, a topic, a pattern or %s."
                            .formatted(name, Grant.MACHINE));
        }
        return name.toString();
    }

    private static @Nullable Set<Right> rights(Section table, String key, String target) {
        List<String> words = table.texts(key).stream()
                .flatMap(text -> List.of(text.split(",", -1)).stream())
                .toList();
        return table.has(key) ? table.checking(key, () -> RightWords.parse(words, target)) : null;
    }

    @Override
    public String subject() {
        return "grant to '%s' on '%s'".formatted(account, target);
    }

    @Override
    public void addTo(Plan plan) {
        Grant now = table.checking(ON, () -> present(plan));
        if (!plan.expects(table, WHO, account)) {
            return;
        }
        Set<Right> allow = requireNonNullElse(allowed, without(now.allowed(), requireNonNullElse(denied, Set.of())));
        Set<Right> deny = requireNonNullElse(denied, without(now.denied(), allow));
        boolean isNew = now.allowed().isEmpty() && now.denied().isEmpty();
        List<String> details = new ArrayList<>();
        if (!allow.equals(now.allowed())) {
            details.add(ALLOW + (isNew ? "" : " " + text(now.allowed()) + " ->") + " " + text(allow));
        }
        if (!deny.equals(now.denied())) {
            details.add(DENY + (isNew ? "" : " " + text(now.denied()) + " ->") + " " + text(deny));
        }
        if (!details.isEmpty()) {
            SecurityAdmin security = plan.client.security();
            // In this order, the account never has a right that it has neither before nor after.
            plan.add(table, new Change(isNew, subject(), details), () -> {
                change(security, How.DENY, without(deny, now.denied()));
                change(security, How.REVOKE, without(without(now.allowed(), allow), deny));
                change(security, How.ALLOW, without(allow, now.allowed()));
                change(security, How.REVOKE, without(without(now.denied(), deny), allow));
            });
        }
    }

    private Grant present(Plan plan) {
        var none = new Grant(target, account, Set.of(), Set.of());
        boolean isPattern = target.contains("*");
        if (!isPattern && !target.equals(Grant.MACHINE)) {
            QueueName name = QueueName.parse(target);
            if (DeclaredDestination.isLocal(name) && plan.newDestinations.contains(plan.existing(name))) {
                return none;
            }
        }
        // A queue's list comes with those of the patterns that cover it.
        return plan.client.security().grants(target).stream()
                .filter(line -> line.account().equals(account) && line.target().contains("*") == isPattern)
                .findFirst()
                .orElse(none);
    }

    private void change(SecurityAdmin security, How how, Set<Right> rights) {
        if (!rights.isEmpty()) {
            security.changeRights(how, account, rights, target);
        }
    }

    private static Set<Right> without(Set<Right> rights, Set<Right> others) {
        Set<Right> rest = EnumSet.noneOf(Right.class);
        rest.addAll(rights);
        rest.removeAll(others);
        return rest;
    }

    private static String text(Set<Right> rights) {
        return rights.isEmpty() ? "nothing" : RightWords.text(rights);
    }
}
