package dev.lanner.fuzz;

import dev.lanner.core.message.PropertyNames;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a selector and its value for {@link SelectorSyntax#MESSAGE}, by the tables of {@code docs/selectors.md}. It shares
 * no code with the product: logic is the least and greatest of three ranks, and LIKE is a table of prefixes.
 */
final class SelectorWriter {
    private static final int DEPTH_MAX = 6;
    private static final int OR = 1;
    private static final int AND = 2;
    private static final int NOT = 3;
    private static final int TEST = 4;
    private static final int SUM = 5;
    private static final int PRODUCT = 6;
    private static final int ATOM = 7;
    private static final List<Boolean> RANKS = Arrays.asList(false, null, true);
    private static final List<String> LETTERS = List.of("a", "b", "😀", "%", "_", "'");
    private static final List<Written> PROPERTIES = Valid.properties().entrySet().stream()
            .map(property -> new Written(property.getKey(), property.getValue(), ATOM))
            .toList();
    private static final List<Written> SUPPLIED = Stream.concat(
                    new TreeSet<>(PropertyNames.PROVIDER_SET)
                            .stream().map(name -> new Written(name, SelectorSyntax.MESSAGE.supplied(name), ATOM)),
                    Stream.of(new Written("JMSPriority", 7, ATOM), new Written("JMSType", "car", ATOM)))
            .toList();
    private static final List<Number> NUMBERS =
            List.of(0L, 1L, 7L, -2L, 16_777_217L, Long.MAX_VALUE, Long.MIN_VALUE, 0.1f, 3e38f, 0.1, -0.0, 1e308);

    private final ByteBuffer choices;

    /** A value of null is unknown. Parentheses are written only where the binding calls for them. */
    record Written(String text, Object value, int binding) {
        String within(int least) {
            return binding >= least ? text : "(" + text + ")";
        }
    }

    SelectorWriter(byte[] choices) {
        this.choices = ByteBuffer.wrap(choices);
    }

    Written condition(int depth) {
        return switch (depth >= DEPTH_MAX ? 0 : choose(10)) {
            case 0 -> leaf(Boolean.class, pick(List.of(true, false)), String::valueOf);
            case 1 -> junction(condition(depth + 1), pick(List.of(OR, AND)), condition(depth + 1));
            case 2 -> not(condition(depth + 1));
            case 3 -> compare(number(depth + 1), pick(List.of("=", "<>", "<", "<=", ">", ">=")), number(depth + 1));
            case 4 -> compare(text(), pick(List.of("=", "<>")), text());
            case 5 -> compare(condition(depth + 1), pick(List.of("=", "<>")), condition(depth + 1));
            case 6 -> between(number(depth + 1), choose(2) == 1, number(depth + 1), number(depth + 1));
            case 7 -> isNull(number(depth + 1), choose(2) == 1);
            case 8 -> in(text(), choose(2) == 1, List.of(letters(), letters()));
            default -> like(text(), choose(2) == 1);
        };
    }

    private Written number(int depth) {
        return switch (depth >= DEPTH_MAX ? 0 : choose(3)) {
            case 0 -> leaf(Number.class, pick(NUMBERS), value -> value + (value instanceof Float ? "f" : ""));
            case 1 -> calculate(number(depth + 1), "+-*/".charAt(choose(4)), number(depth + 1));
            default -> negative(number(depth + 1));
        };
    }

    private Written text() {
        return leaf(String.class, letters(), SelectorWriter::quoted);
    }

    /** A literal, a property of any type, or what Lanner supplies if that has this type. */
    private <T> Written leaf(Class<T> type, T literal, Function<T, String> spelling) {
        return switch (choose(3)) {
            case 0 -> new Written(spelling.apply(literal), literal, ATOM);
            case 1 -> pick(PROPERTIES);
            default ->
                pick(SUPPLIED.stream()
                        .filter(each -> type.isInstance(each.value()))
                        .toList());
        };
    }

    private static Written junction(Written a, int binding, Written b) {
        int rank = binding == AND ? Math.min(rank(a), rank(b)) : Math.max(rank(a), rank(b));
        return new Written(
                a.within(binding) + (binding == AND ? " AND " : " or ") + b.within(binding), RANKS.get(rank), binding);
    }

    private static Written not(Written a) {
        return new Written("NOT " + a.within(NOT), RANKS.get(2 - rank(a)), NOT);
    }

    private static int rank(Written condition) {
        return RANKS.indexOf(condition.value() instanceof Boolean truth ? truth : null);
    }

    private static Written compare(Written a, String operator, Written b) {
        Boolean value = (a.value() == null || b.value() == null) ? null : holds(a.value(), operator, b.value());
        return new Written(a.within(SUM) + " " + operator + " " + b.within(SUM), value, TEST);
    }

    private static boolean holds(Object a, String operator, Object b) {
        if (!(a instanceof Number x && b instanceof Number y)) {
            return a.getClass() == b.getClass() && operator.equals(a.equals(b) ? "=" : "<>");
        }
        if (Double.isNaN(x.doubleValue()) || Double.isNaN(y.doubleValue())) {
            return operator.equals("<>");
        }
        int order = either(Double.class, x, y)
                ? Double.compare(x.doubleValue() + 0, y.doubleValue() + 0)
                : either(Float.class, x, y)
                        ? Float.compare(x.floatValue() + 0, y.floatValue() + 0)
                        : Long.compare(x.longValue(), y.longValue());
        return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }

    private static Written between(Written a, boolean negated, Written low, Written high) {
        Written meaning = negated
                ? junction(compare(a, "<", low), OR, compare(a, ">", high))
                : junction(compare(a, ">=", low), AND, compare(a, "<=", high));
        return new Written(
                test(a, negated, "BETWEEN " + low.within(SUM) + " AND " + high.within(SUM)), meaning.value(), TEST);
    }

    private static Written isNull(Written a, boolean negated) {
        return new Written(
                a.within(SUM) + (negated ? " IS NOT NULL" : " IS NULL"), (a.value() == null) != negated, TEST);
    }

    private static Written in(Written a, boolean negated, List<String> texts) {
        String list = texts.stream().map(SelectorWriter::quoted).collect(Collectors.joining(", ", "IN (", ")"));
        return textTest(a, negated, list, a.value() instanceof String text && texts.contains(text));
    }

    private Written like(Written a, boolean negated) {
        int[] text = String.valueOf(a.value()).codePoints().toArray();
        boolean[] matched = new boolean[text.length + 1]; // Whether the pattern so far matches a prefix of each length.
        matched[0] = true;
        var pattern = new StringBuilder();
        for (int left = choose(150); left > 0 && choices.hasRemaining(); left--) {
            String letter = pick(LETTERS);
            boolean escaped = choose(4) == 1;
            pattern.append(escaped ? "!" : "").append(letter);
            boolean[] next = new boolean[matched.length];
            for (int length = 0; length < next.length; length++) {
                next[length] = (!escaped && letter.equals("%"))
                        ? matched[length] || (length > 0 && next[length - 1])
                        : length > 0
                                && matched[length - 1]
                                && ((!escaped && letter.equals("_")) || text[length - 1] == letter.codePointAt(0));
            }
            matched = next;
        }
        return textTest(a, negated, "LIKE " + quoted(pattern.toString()) + " ESCAPE '!'", matched[text.length]);
    }

    private static Written textTest(Written a, boolean negated, String test, boolean passes) {
        Boolean value = a.value() == null ? null : a.value() instanceof String && passes != negated;
        return new Written(test(a, negated, test), value, TEST);
    }

    private static String test(Written a, boolean negated, String test) {
        return a.within(SUM) + (negated ? " NOT " : " ") + test;
    }

    private static Written negative(Written a) {
        Object value = a.value() instanceof Double x
                ? (Object) (-x)
                : a.value() instanceof Float x
                        ? (Object) (-x)
                        : a.value() instanceof Number x ? (Object) (-x.longValue()) : null;
        return new Written("-(" + a.text() + ")", value, ATOM);
    }

    private static Written calculate(Written a, char operator, Written b) {
        int binding = operator == '+' || operator == '-' ? SUM : PRODUCT;
        Object value = a.value() instanceof Number x && b.value() instanceof Number y ? result(x, operator, y) : null;
        return new Written(a.within(binding) + " " + operator + " " + b.within(binding + 1), value, binding);
    }

    private static Object result(Number x, char operator, Number y) {
        if (either(Double.class, x, y)) {
            double a = x.doubleValue();
            double b = y.doubleValue();
            return operator == '+' ? a + b : operator == '-' ? a - b : operator == '*' ? a * b : a / b;
        } else if (either(Float.class, x, y)) {
            float a = x.floatValue();
            float b = y.floatValue();
            return operator == '+' ? a + b : operator == '-' ? a - b : operator == '*' ? a * b : a / b;
        }
        long a = x.longValue();
        long b = y.longValue();
        if (operator == '/') {
            return b == 0 ? null : a / b;
        }
        return operator == '+' ? a + b : operator == '-' ? a - b : a * b;
    }

    private static boolean either(Class<?> type, Number x, Number y) {
        return type.isInstance(x) || type.isInstance(y);
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private String letters() {
        var text = new StringBuilder();
        for (int left = choose(150); left > 0 && choices.hasRemaining(); left--) {
            text.append(pick(LETTERS));
        }
        return text.toString();
    }

    private <T> T pick(List<T> values) {
        return values.get(choose(values.size()));
    }

    private int choose(int count) {
        return choices.hasRemaining() ? Byte.toUnsignedInt(choices.get()) % count : 0;
    }
}
