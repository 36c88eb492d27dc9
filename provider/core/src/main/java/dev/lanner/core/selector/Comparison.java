package dev.lanner.core.selector;

import org.jspecify.annotations.Nullable;

/** Compares like with like. Values of different types give false under every operator. */
record Comparison(Expression left, Operator operator, Expression right) implements Condition {
    enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL;

        boolean orders() {
            return this != EQUAL && this != NOT_EQUAL;
        }

        /** Takes doubles so that NaN behaves as it does in Java. */
        private boolean holds(double a, double b) {
            return switch (this) {
                case EQUAL -> a == b;
                case NOT_EQUAL -> a != b;
                case LESS -> a < b;
                case LESS_OR_EQUAL -> a <= b;
                case GREATER -> a > b;
                case GREATER_OR_EQUAL -> a >= b;
            };
        }
    }

    @Override
    public @Nullable Boolean evaluate(Candidate candidate) {
        Object a = left.evaluate(candidate);
        Object b = right.evaluate(candidate);
        if (a == null || b == null) {
            return null;
        }
        if (a instanceof Number x && b instanceof Number y) {
            return switch (Promotion.of(x, y)) {
                case LONG -> operator.holds(Long.compare(x.longValue(), y.longValue()), 0);
                case FLOAT -> operator.holds(x.floatValue(), y.floatValue());
                case DOUBLE -> operator.holds(x.doubleValue(), y.doubleValue());
            };
        }
        return !operator.orders() && a.getClass() == b.getClass() && a.equals(b) == (operator == Operator.EQUAL);
    }
}
