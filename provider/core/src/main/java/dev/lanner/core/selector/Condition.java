package dev.lanner.core.selector;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An expression that is true, false or unknown. */
interface Condition extends Expression {
    @Override
    default Kind kind() {
        return Kind.CONDITION;
    }

    @Override
    @Nullable
    Boolean evaluate(Candidate candidate);

    /** A chain of AND or of OR, kept flat so that its length costs no stack. */
    record Junction(boolean and, List<Expression> operands) implements Condition {
        @Override
        public @Nullable Boolean evaluate(Candidate candidate) {
            boolean unknown = false;
            for (Expression operand : operands) {
                if (!(operand.evaluate(candidate) instanceof Boolean truth)) {
                    unknown = true;
                } else if (truth != and) {
                    return truth;
                }
            }
            return unknown ? null : and;
        }
    }

    record Not(Expression operand) implements Condition {
        @Override
        public @Nullable Boolean evaluate(Candidate candidate) {
            return operand.evaluate(candidate) instanceof Boolean truth ? !truth : null;
        }
    }

    record IsNull(Expression operand) implements Condition {
        @Override
        public Boolean evaluate(Candidate candidate) {
            return operand.evaluate(candidate) == null;
        }
    }

    /** IN or LIKE. As in a comparison, a value of another type gives false, also under NOT IN and NOT LIKE. */
    record TextTest(Expression operand, Predicate<String> test, boolean negated) implements Condition {
        @Override
        public @Nullable Boolean evaluate(Candidate candidate) {
            Object value = operand.evaluate(candidate);
            if (value == null) {
                return null;
            }
            return value instanceof String text && test.test(text) != negated;
        }
    }
}
