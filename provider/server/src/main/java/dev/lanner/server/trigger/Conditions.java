package dev.lanner.server.trigger;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.selector.Selector;
import dev.lanner.operations.Notation;
import dev.lanner.operations.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a rule asks of a message. All but the conditions on the body become one selector, which the queue manager can test.
 *
 * @param phrase all of them, for people
 */
record Conditions(Selector headers, List<String> inBody, List<String> notInBody, String phrase) {
    static final List<String> KEYS = Stream.of(
                    Stream.of(
                            "selector",
                            "label-contains",
                            "label-does-not-contain",
                            "body-contains",
                            "body-does-not-contain"),
                    Stream.of(Relation.values()).map(relation -> relation.key("priority")),
                    Stream.of(Relation.values()).map(relation -> relation.key("app-specific")),
                    Stream.of("source-machine-equals", "source-machine-does-not-equal"))
            .flatMap(keys -> keys)
            .toList();

    private enum Relation {
        EQUALS("="),
        DOES_NOT_EQUAL("<>"),
        GREATER_THAN(">"),
        LESS_THAN("<");

        private final String operator;

        Relation(String operator) {
            this.operator = operator;
        }

        String key(String field) {
            return field + "-" + Notation.word(this);
        }

        boolean holdsForZeroAnd(long value) {
            return switch (this) {
                case EQUALS -> value == 0;
                case DOES_NOT_EQUAL -> value != 0;
                case GREATER_THAN -> value < 0;
                case LESS_THAN -> value > 0;
            };
        }
    }

    static Conditions read(Section rule) {
        List<String> clauses = new ArrayList<>();
        Selector own = rule.parsed("selector", Selector::parse);
        if (own != null && !own.selectsAll()) {
            clauses.add(own.toString());
        }
        // As in MSMQ, a message without a label has an empty one, and its app-specific number is 0.
        for (String part : parts(rule, "label-contains")) {
            clauses.add(labelContains(part));
        }
        for (String part : parts(rule, "label-does-not-contain")) {
            clauses.add(PropertyNames.LABEL + " IS NULL OR NOT " + labelContains(part));
        }
        for (Relation relation : Relation.values()) {
            addNumbers(rule, relation, clauses);
        }
        addSourceMachine(rule, "source-machine-equals", "LIKE", clauses);
        addSourceMachine(rule, "source-machine-does-not-equal", "NOT LIKE", clauses);
        String all = clauses.stream().map(clause -> "(" + clause + ")").collect(Collectors.joining(" AND "));
        return new Conditions(
                rule.checking("selector", () -> Selector.parse(all)),
                parts(rule, "body-contains"),
                parts(rule, "body-does-not-contain"),
                phrase(rule));
    }

    boolean readBody() {
        return !inBody.isEmpty() || !notInBody.isEmpty();
    }

    boolean holdFor(WholeMessage message) {
        if (!headers.matches(message.queued())) {
            return false;
        } else if (!readBody()) {
            return true;
        }
        String body = Bodies.text(message);
        return body != null
                && inBody.stream().allMatch(body::contains)
                && notInBody.stream().noneMatch(body::contains);
    }

    private static List<String> parts(Section rule, String key) {
        List<String> parts = rule.texts(key);
        if (parts.contains("") || (parts.isEmpty() && rule.has(key))) {
            throw rule.error(key, "It is empty.");
        }
        return parts;
    }

    private static String labelContains(String part) {
        return "%s LIKE '%%%s%%' ESCAPE '!'"
                .formatted(PropertyNames.LABEL, part.replaceAll("[!%_]", "!$0").replace("'", "''"));
    }

    private static void addNumbers(Section rule, Relation relation, List<String> clauses) {
        Long priority = rule.number(relation.key("priority"), 0, 9);
        if (priority != null) {
            clauses.add("JMSPriority " + relation.operator + " " + priority);
        }
        Long number = rule.number(relation.key("app-specific"), Integer.MIN_VALUE, Integer.MAX_VALUE);
        if (number != null) {
            String orAbsent = relation.holdsForZeroAnd(number) ? " OR " + PropertyNames.APP_SPECIFIC + " IS NULL" : "";
            clauses.add(PropertyNames.APP_SPECIFIC + " " + relation.operator + " " + number + orAbsent);
        }
    }

    /** A message's id starts with that of the queue manager where it was sent. */
    private static void addSourceMachine(Section rule, String key, String operator, List<String> clauses) {
        UUID machine = rule.parsed(key, Notation::guid);
        if (machine != null) {
            clauses.add("JMSMessageID " + operator + " 'ID:" + machine + "%'");
        }
    }

    private static String phrase(Section rule) {
        List<String> phrases = new ArrayList<>();
        for (String key : rule.keys()) {
            String words = key.replace('-', ' ')
                    .replace("app specific", "app-specific number")
                    .replaceAll("\\w+ than", "is $0");
            if (key.equals("selector")) {
                phrases.add("the selector (%s) holds"
                        .formatted(rule.requiredText(key).strip().replaceAll("\\s+", " ")));
            } else if (key.contains("contain")) {
                rule.texts(key).forEach(part -> phrases.add("the " + words + " " + Quoted.of(part)));
            } else if (KEYS.contains(key)) {
                phrases.add("the " + words + " " + rule.parsed(key, text -> text));
            }
        }
        return phrases.isEmpty() ? "For every message" : "If " + String.join(" and ", phrases);
    }
}
