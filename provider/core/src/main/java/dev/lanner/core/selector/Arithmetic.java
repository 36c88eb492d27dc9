package dev.lanner.core.selector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operations from left to right, kept flat so that their number costs no stack. Anything but a number is unknown. */
record Arithmetic(Expression first, List<Step> steps) implements Expression {
    enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE
    }

    record Step(Operator operator, Expression operand) {}

    @Override
    public Kind kind() {
        return Kind.NUMBER;
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        Object result = first.evaluate(candidate);
        for (Step step : steps) {
            if (!(result instanceof Number a && step.operand().evaluate(candidate) instanceof Number b)) {
                return null;
            }
            result = switch (Promotion.of(a, b)) {
                case LONG -> whole(a.longValue(), step.operator(), b.longValue());
                // A double holds enough digits for this rounding to give the result of float arithmetic.
                case FLOAT -> (float) approximate(a.floatValue(), step.operator(), b.floatValue());
                case DOUBLE -> approximate(a.doubleValue(), step.operator(), b.doubleValue());
            };
        }
        return result;
    }

    private static @Nullable Long whole(long a, Operator operator, long b) {
        if (operator == Operator.DIVIDE && b == 0) {
            return null;
        }
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
        };
    }

    private static double approximate(double a, Operator operator, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
        };
    }
}
