package dev.lanner.core.selector;

import java.util.Locale;

/** Reads numbers in Java's literal syntax. */
final class NumberLiterals {
    private NumberLiterals() {}

    /**
     * A Long, Float or Double. The sign comes with it because the least long has no positive twin.
     *
     * @throws NumberFormatException if the literal is malformed or out of range
     */
    static Number parse(String literal, boolean negative) {
        String sign = negative ? "-" : "";
        boolean hex = literal.regionMatches(true, 0, "0x", 0, 2);
        String text = withoutUnderscores(literal, hex ? 16 : 10).toLowerCase(Locale.ROOT);
        boolean approximate = hex
                ? text.contains("p")
                : text.contains(".") || text.contains("e") || text.endsWith("f") || text.endsWith("d");
        if (approximate) {
            return approximate(sign + text);
        }
        String digits = text.endsWith("l") ? text.substring(0, text.length() - 1) : text;
        if (digits.length() == 1 || !digits.startsWith("0")) {
            return Long.parseLong(sign + digits);
        }
        long bits = hex || digits.startsWith("0b")
                ? Long.parseUnsignedLong(digits.substring(2), hex ? 16 : 2)
                : Long.parseUnsignedLong(digits, 8);
        return negative ? -bits : bits;
    }

    private static Number approximate(String text) {
        Number value = text.endsWith("f") ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
        if (Double.isInfinite(value.doubleValue())) {
            throw new NumberFormatException("out of range");
        }
        return value;
    }

    private static String withoutUnderscores(String literal, int radix) {
        for (int at = 0; at < literal.length(); at++) {
            boolean misplaced =
                    literal.charAt(at) == '_' && !(isDigit(literal, at - 1, radix) && isDigit(literal, at + 1, radix));
            if (misplaced || literal.charAt(at) >= 0x80) {
                throw new NumberFormatException("not a digit");
            }
        }
        return literal.replace("_", "");
    }

    private static boolean isDigit(String literal, int at, int radix) {
        return at < literal.length() && (literal.charAt(at) == '_' || Character.digit(literal.charAt(at), radix) >= 0);
    }
}
