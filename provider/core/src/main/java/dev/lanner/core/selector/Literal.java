package dev.lanner.core.selector;

record Literal(Object value) implements Expression {
    @Override
    public Kind kind() {
        if (value instanceof Boolean) {
            return Kind.CONDITION;
        }
        return value instanceof Number ? Kind.NUMBER : Kind.TEXT;
    }

    @Override
    public Object evaluate(Candidate candidate) {
        return value;
    }
}
