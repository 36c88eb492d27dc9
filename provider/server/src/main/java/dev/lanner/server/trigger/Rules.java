package dev.lanner.server.trigger;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.selector.Selector;
import dev.lanner.operations.Section;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A trigger's rules, in order.
 *
 * @param headers takes each message whose headers and properties suit some rule
 */
record Rules(List<Rule> all, Selector headers) {
    static Rules read(Section trigger) {
        List<Rule> all = trigger.sections("rule").stream().map(Rule::read).toList();
        if (all.isEmpty()) {
            throw trigger.error("The trigger has no rule. Add a [[trigger.rule]] table after it.");
        }
        List<Selector> each =
                all.stream().map(rule -> rule.conditions().headers()).toList();
        String any = each.stream().anyMatch(Selector::selectsAll)
                ? ""
                : each.stream().map(selector -> "(" + selector + ")").collect(Collectors.joining(" OR "));
        return new Rules(all, trigger.checking("rule", () -> Selector.parse(any)));
    }

    List<Rule> matching(WholeMessage message) {
        return all.stream().filter(rule -> rule.conditions().holdFor(message)).toList();
    }

    /** If not, {@link #headers} takes exactly the messages that match. */
    boolean readBodies() {
        return all.stream().anyMatch(rule -> rule.conditions().readBody());
    }
}
